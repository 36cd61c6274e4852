[M2] (still-life 0.1.0)
#R B36/S23History
#G 12
#N Every state
#C Author: Ада
#C a glider by a block
1 0 3 0 3
1 3 0 3 4
1 0 0 0 2
1 2 0 2 4
2 1 2 3 4
1 0 1 0 0
1 1 1 0 0
2 0 6 0 7
3 5 8 0 0
4 0 0 0 9
5 0 10 0 0
1 0 0 1 0
1 1 0 0 0
2 12 0 13 0
3 14 0 0 0
4 0 0 15 0
5 16 0 0 0
6 0 0 11 17
