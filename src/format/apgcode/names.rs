//! The common names of well-known still lifes, oscillators and spaceships, as Stephen Silver's Life Lexicon has them.

use crate::life::Pattern;

pub(crate) fn common_name(apgcode: &str) -> Option<&'static str> {
    let is_spelt = |code: &str| code.strip_prefix(apgcode).is_some_and(|rule| rule.is_empty() || rule.starts_with('/'));
    NAMES.iter().chain(GROWTH).find(|(code, _)| is_spelt(code)).map(|&(_, name)| name)
}

/// The apgcode of the object with this name, followed by its rule if that is not Life.
pub(crate) fn code_named(name: &str) -> Option<&'static str> {
    code_among(NAMES, name)
}

/// The code of what grows for ever and has this name.
pub(crate) fn growth_named(name: &str) -> Option<&'static str> {
    code_among(GROWTH, name)
}

/// A name's case, spaces, hyphens and apostrophes do not matter.
fn code_among(table: &[(&'static str, &str)], name: &str) -> Option<&'static str> {
    fn letters(name: &str) -> impl Iterator<Item = char> {
        name.chars().filter(|letter| !" -_'’".contains(*letter)).map(|letter| letter.to_ascii_lowercase())
    }
    table.iter().find(|(_, known)| letters(known).eq(letters(name))).map(|&(code, _)| code)
}

impl Pattern {
    /// The object with this common name, such as `"eater 3"` or `"Half Bakery"`, in Life unless it is HighLife's bomber. Any name that
    /// [`identify`](Self::identify) or [`repeats`](Self::repeats) gives will do.
    pub fn named(name: &str) -> Option<Self> {
        code_named(name)?.parse().ok()
    }
}

/// Their codes spell no cells.
const GROWTH: &[(&str, &str)] = &[
    ("yl144_1_16_afb5f3db909e60548f086e22ee3353ac", "block-laying switch engine"),
    ("yl384_1_59_7aeb1999980c43b4945fb7fcdb023326", "glider-producing switch engine"),
    ("zz_REPLICATOR", "replicator"),
];

const NAMES: &[(&str, &str)] = &[
    ("xs4_252", "tub"),
    ("xs4_33", "block"),
    ("xs5_253", "boat"),
    ("xs6_25a4", "barge"),
    ("xs6_356", "ship"),
    ("xs6_39c", "aircraft carrier"),
    ("xs6_696", "beehive"),
    ("xs6_bd", "snake"),
    ("xs7_178c", "eater 1"),
    ("xs7_2596", "loaf"),
    ("xs7_25ac", "long boat"),
    ("xs7_3lo", "long snake"),
    ("xs8_178k8", "tub with tail"),
    ("xs8_25ak8", "long barge"),
    ("xs8_31248c", "long long snake"),
    ("xs8_312ko", "canoe"),
    ("xs8_32qk", "hook with tail"),
    ("xs8_35ac", "long ship"),
    ("xs8_3pm", "shillelagh"),
    ("xs8_6996", "pond"),
    ("xs8_69ic", "mango"),
    ("xs8_rr", "bi-block"),
    ("xs9_178kc", "cis-boat with tail"),
    ("xs9_178ko", "trans-boat with tail"),
    ("xs9_25ako", "long long boat"),
    ("xs9_312453", "long shillelagh"),
    ("xs9_31ego", "integral sign"),
    ("xs9_4aar", "hat"),
    ("xs9_g0g853z11", "long canoe"),
    ("xs10_178kk8", "beehive with tail"),
    ("xs10_32qr", "block on table"),
    ("xs10_3542ac", "long integral"),
    ("xs10_35ako", "long long ship"),
    ("xs10_4al96", "loaf siamese barge"),
    ("xs10_69ar", "loop"),
    ("xs10_drz32", "snake siamese snake"),
    ("xs10_g8ka52z01", "long long barge"),
    ("xs10_g8o652z01", "boat-tie"),
    ("xs10_xg853z321", "long long canoe"),
    ("xs11_g0s453z11", "elevener"),
    ("xs11_g8o652z11", "ship tie boat"),
    ("xs11_ggm952z1", "trans-loaf with tail"),
    ("xs12_08ka23zcc", "eater 5"),
    ("xs12_4ai3s4zx1", "cis fuse with two tails"),
    ("xs12_4alla4", "honeycomb"),
    ("xs12_ck3123z11", "snake bridge snake"),
    ("xs12_g8o653z11", "ship-tie"),
    ("xs12_raar", "table on table"),
    ("xs13_2ege1e8", "sesquihat"),
    ("xs14_1no3tg", "sidewalk"),
    ("xs14_39e0e93", "bookends"),
    ("xs14_6970796", "cis-mirrored R-bee"),
    ("xs14_69bo8a6", "fourteener"),
    ("xs14_69bqic", "paperclip"),
    ("xs14_g88b96z123", "big S"),
    ("xs14_g88m952z121", "half-bakery"),
    ("xs14_j1u066z11", "block and dock"),
    ("xs15_354cgc453", "moose antlers"),
    ("xs16_0ggydgj3zop1yd11", "blockade"),
    ("xs16_699606996", "pond on pond"),
    ("xs16_69egmiczx1", "scorpion"),
    ("xs16_g88m996z1221", "bi-pond"),
    ("xs16_j1u0696z11", "beehive and dock"),
    ("xs17_2ege1ege2", "twinhat"),
    ("xs18_rhe0ehr", "dead spark coil"),
    ("xs19_32qb079czw23", "BTS"),
    ("xs19_4aar0rbzx121", "eater 2"),
    ("xs20_178kai3z311w32", "spiral"),
    ("xs20_35is0qmz0643", "century eater"),
    ("xs20_g8861688gz01168611", "small lake"),
    ("xs24_g8o653wggz11wokc321", "fleet"),
    ("xs24_y1696z2552wgw2552zy1343", "honey farm"),
    ("xs26_69p6o8gzcijc321", "Mickey Mouse"),
    ("xs27_j5ogilmzd586221", "7x9 eater"),
    ("xs28_g88m952g8gz1218kid221", "bakery"),
    ("xs31_6952gg2u08k8z064k5421zw121", "eater 3"),
    ("xs40_y2g8o6pb8oz0ggcaa9o74z320f9", "eater 4"),
    ("xp2_0g0k053z32", "quadpole"),
    ("xp2_2a54", "clock"),
    ("xp2_318c", "beacon"),
    ("xp2_31ago", "bipole"),
    ("xp2_31egge13", "test tube baby"),
    ("xp2_4k1u1k4zw121", "why not"),
    ("xp2_4k1u1k4zx1", "by flops"),
    ("xp2_7", "blinker"),
    ("xp2_7e", "toad"),
    ("xp2_882030kgz010602", "phoenix"),
    ("xp2_g0k053z11", "tripole"),
    ("xp2_g45h1sz03", "fox"),
    ("xp2_g8gid1e8z1226", "great on-off"),
    ("xp2_gg0gba9jz1107ac87066zx3213", "negentropy"),
    ("xp2_gs2ib88gzx344kjge2zy21", "scrubber"),
    ("xp2_j5g29jz11w11", "quad"),
    ("xp2_rhewehr", "spark coil"),
    ("xp2_s01110szw222", "traffic light"),
    ("xp3_04qi3s4z33w1", "trice tongs"),
    ("xp3_0gs46364sgz13e8ogo8e31zy11", "star"),
    ("xp3_32aczy0354c", "two eaters"),
    ("xp3_32q4w8ozx11dd", "cuphook"),
    ("xp3_4hh186z07", "caterer"),
    ("xp3_695qc8zx33", "jam"),
    ("xp3_co9nas0san9oczgoldlo0oldlogz1047210127401", "pulsar"),
    ("xp3_s471174sz11744711", "cross"),
    ("xp3_xc9b88gzc82t1alpgf0cczx1226", "protein"),
    ("xp4_37bkic", "mold"),
    ("xp4_gg0g88bbgz1107899a7066zy033", "clock II"),
    ("xp4_gg0g88bbgz11078c9a7066zy033", "pinwheel"),
    ("xp4_hv4a4vh", "monogram"),
    ("xp4_ssj3744zw3", "mazing"),
    ("xp4_wgiligz25a888a52zx252", "Gray counter"),
    ("xp5_3pmwmp3zx11", "fumarole"),
    ("xp5_6s1v071c88gz118f0e8311", "mathematician"),
    ("xp5_idiidiz01w1", "octagon II"),
    ("xp5_y4ca23zwgg3226z6221", "pentoad"),
    ("xp6_ccb7w66z066", "unix"),
    ("xp7_0g88b5oz1255kk3033zy011", "burloaferimeter"),
    ("xp7_y0giligz330fg8aa21u0oozy119l91", "airforce"),
    ("xp8_2erore2z07x7", "smiley"),
    ("xp8_4b23021eaz57840c4d2", "Kok's galaxy"),
    ("xp8_g3jgz1ut", "blocker"),
    ("xp8_gg0gba9jz11078987066zx3213", "Hertz oscillator"),
    ("xp8_gk2gb3z11", "figure-8"),
    ("xp8_wgovnz234z33", "Coe's p8"),
    ("xp8_xgba9jz624b888b426zy0252", "cauldron"),
    ("xp9_32acxca23zy04r4zy04r4zo8a6x6a8o", "snacker"),
    ("xp9_32acxca23zy0cuczggkcxckggz1y51", "worker bee"),
    ("xp12_032acy0oge2z0g8ow77ggz23y21226", "dinner table"),
    ("xp14_j9d0d9j", "tumbler"),
    ("xp15_4r4z4r4", "pentadecathlon"),
    ("xp16_g8cgx7964z1110gy08kkczw1347y01", "Achim's p16"),
    ("xp16_om999e0e999mozx8kc0ck8", "Rich's p16"),
    ("xp30_252y1252z04r4x4r4zz252y1252", "Eureka"),
    ("xp30_32aczw8kqrqk8zzzy033", "queen bee shuttle"),
    ("xp46_66w33y133w66zzzx3547x7453zzy033", "twin bees shuttle"),
    ("xq3_07gg2u3t0t3u2gg7zcinjq9630369qjniczw1y71", "brain"),
    ("xq3_3u0228mc53bgzof0882d6koq1", "turtle"),
    ("xq3_mhqkzarahh0heezdhb5", "dart"),
    ("xq4_027deee6z4eqscc6", "sidecar"),
    ("xq4_153", "glider"),
    ("xq4_27dee6", "MWSS"),
    ("xq4_27deee6", "HWSS"),
    ("xq4_3518ow8c4624zwgc2e0kt288zw33", "Canada goose"),
    ("xq4_6frc", "LWSS"),
    ("xq5_ug1hmgc865da808ad568cgmh1guz124w6yb6w421", "spider"),
    ("xq7_3nw17862z6952", "loafer"),
    ("xq7_7dfxg88gxfd7zw123u2222u321", "weekender"),
    ("xq10_o5995ozes88sezw33", "copperhead"),
    ("xq12_fh1i0i1hfzw8sms8zxfjf", "Schick engine"),
    ("xq16_gcbgzvgg826frc", "Coe ship"),
    ("xq48_07z8ca7zy1e531/b36s23", "bomber"),
];

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_name_leads_to_cells_that_have_it() {
        for &(code, name) in NAMES {
            assert_eq!(code_named(&name.to_uppercase().replace(' ', "-")), Some(code));
            let mut written = Vec::new();
            super::super::write(&Pattern::named(name).unwrap(), &mut written).unwrap();
            assert_eq!(common_name(str::from_utf8(&written).unwrap().trim()), Some(name));
        }
        assert_eq!(code_named("halfbakery"), code_named("Half Bakery"));
        assert_eq!(code_named("eater 9"), None);
    }
}
