//! Signals, closed pipes, redirections, a full disk and a cap on memory.

use std::{
    fs,
    io::{BufRead, BufReader, Write},
    process::{Child, Command, Output, Stdio},
    thread,
    time::Duration,
};

use serde_json::Value;

use crate::support::{Sandbox, run};

fn start(sandbox: &Sandbox, arguments: &str) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_still-life"));
    command.current_dir(sandbox.path("")).args(arguments.split(' ')).stdout(Stdio::piped()).stderr(Stdio::null());
    command.stdin(Stdio::piped()).spawn().unwrap()
}

const SIGNALS: [&str; 3] = ["INT", "TERM", "HUP"];

fn send(signal: &str, child: &Child) {
    assert!(Command::new("sh").arg("-c").arg(format!("kill -{signal} {}", child.id())).status().unwrap().success());
}

/// Runs a line of shell in which `"$0"` is the command.
fn shell(sandbox: &Sandbox, line: &str) -> Output {
    let mut shell = Command::new("sh");
    shell.current_dir(sandbox.path("")).args(["-c", line, env!("CARGO_BIN_EXE_still-life")]).output().unwrap()
}

#[test]
fn a_signal_while_writing_leaves_no_file() {
    for signal in SIGNALS {
        let sandbox = Sandbox::new();
        let mut child = start(&sandbox, "soup --size 12000 -o soup.rle.gz");
        let sizes =
            || Vec::from_iter(fs::read_dir(sandbox.path("")).unwrap().flatten().flat_map(|file| file.metadata()));
        while sizes().iter().all(|file| file.len() == 0) {
            assert_eq!(child.try_wait().unwrap(), None);
            thread::sleep(Duration::from_millis(2));
        }
        send(signal, &child);
        assert_eq!((child.wait().unwrap().code(), sizes().len()), (Some(3), 0), "{signal}");
    }
}

#[test]
fn a_signal_during_a_job_writes_what_it_has_found() {
    // `timeout` sends its signal twice.
    for signals in ["INT $0", "TERM $0", "TERM $0; kill -TERM $0", "HUP $0; kill -HUP $0"] {
        let sandbox = Sandbox::new();
        let mut child = start(&sandbox, "generate --size 12 --count 1000000000 --json -o list.txt");
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
        lines.next();
        Command::new("sh").args(["-c", &format!("kill -{signals}"), &child.id().to_string()]).status().unwrap();
        let ending: Value = lines.last().unwrap().unwrap().parse().unwrap();
        assert_eq!((child.wait().unwrap().code(), &ending["status"]), (Some(3), &"undecided".into()));
        assert_eq!(ending["count"], sandbox.read("list.txt").lines().count());
    }
}

#[test]
fn a_signal_during_set_up_still_prints_an_object() {
    for signal in SIGNALS {
        let sandbox = Sandbox::new();
        let mut child = start(&sandbox, "stabilize - --json");
        // More than a pipe holds, so the command is reading by the time that this is written.
        let mut input = child.stdin.take().unwrap();
        input.write_all(&b"#C no cells yet\n".repeat(100_000)).unwrap();
        send(signal, &child);
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), &output.stdout[..]), (Some(3), &b"{\"status\":\"undecided\"}\n"[..]));
    }
}

#[test]
fn a_stream_is_answered_as_it_comes_and_a_signal_ends_the_wait_for_more() {
    let sandbox = Sandbox::new();
    let mut child = start(&sandbox, "convert - --each --json");
    let (mut input, mut lines) = (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    let mut next = || lines.next().unwrap().unwrap().parse::<Value>().unwrap();
    for (code, population) in [("xs4_33", 4), ("xs5_253", 5)] {
        writeln!(input, "{code}").unwrap();
        assert_eq!(next()["population"], population);
    }
    send("TERM", &child);
    assert_eq!((next()["status"].as_str(), child.wait().unwrap().code()), (Some("undecided"), Some(3)));
}

#[test]
fn a_log_that_stands_behind_a_descriptor_is_added_to() {
    let (sandbox, block) = (Sandbox::new(), "xs4_33\n");
    std::os::unix::fs::symlink("/dev/stdout", sandbox.path("link")).unwrap();
    for redirection in ["/dev/stdout >>", "/dev/fd/1 >>", "link >>", "/dev/stderr 2>>", "/dev/fd/3 3>>"] {
        sandbox.write("log", "earlier\n");
        assert!(
            shell(&sandbox, &format!(r#""$0" convert block --format apgcode -o {redirection} log"#)).status.success()
        );
        assert_eq!(sandbox.read("log"), format!("earlier\n{block}"), "{redirection}");
    }
    shell(&sandbox, r#"{ echo a; "$0" convert block --format apgcode -o /dev/stdout; echo b; } > log"#);
    assert_eq!(sandbox.read("log"), format!("a\n{block}b\n"));
}

#[test]
#[cfg(target_os = "linux")]
fn a_job_that_memory_cannot_hold_says_how_much_it_needs() {
    for (kilobytes, arguments) in
        [(2_000_000, "stabilize glider --margin 16000 --method classic"), (300_000, "soup --size 32000")]
    {
        let output = shell(&Sandbox::new(), &format!(r#"ulimit -v {kilobytes}; exec "$0" {arguments} --threads 1"#));
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(2) && message.contains("0 MB more"), "{arguments}: {message}");
    }
}

#[test]
fn a_closed_pipe_loses_neither_the_verdict_nor_the_file() {
    let sandbox = Sandbox::new();
    for (arguments, code) in [("complete glider --margin 0 --json", 1), ("count --cells 14 --list -o counts.json", 0)] {
        let mut child = start(&sandbox, arguments);
        drop(child.stdout.take());
        assert_eq!(child.wait().unwrap().code(), Some(code), "{arguments}");
    }
    assert!(sandbox.read("counts.json").contains("619"));
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    run("generate --size 64 -o /dev/full").exits(2).says("No space");
}

#[test]
fn a_signal_keeps_the_input_and_the_results_of_a_stream_that_has_stalled() {
    let sandbox = Sandbox::new();
    let earlier = "xs4_33\n".repeat(3000);
    sandbox.write("all.apg", &earlier);
    let mut child = start(&sandbox, "convert - --each --json -o all.apg");
    let mut input = child.stdin.take().unwrap();
    writeln!(input, "xs5_253").unwrap();
    BufReader::new(child.stdout.as_mut().unwrap()).lines().next();
    send("INT", &child);
    assert_eq!(child.wait().unwrap().code(), Some(3));
    assert_eq!(sandbox.read("all.apg"), earlier);
    assert_eq!(sandbox.read("all.partial.apg"), "xs5_253\n");
}

#[test]
#[cfg(target_os = "linux")]
fn under_nohup_a_hangup_changes_nothing() {
    let mut command = Command::new("nohup");
    command.arg(env!("CARGO_BIN_EXE_still-life")).args("convert - --each --json".split(' '));
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    for _ in 0..3 {
        writeln!(input, "xs4_33").unwrap();
        assert!(lines.next().unwrap().unwrap().contains("\"population\":4"));
        send("HUP", &child);
    }
    drop(input);
    assert_eq!(child.wait().unwrap().code(), Some(0));
}
