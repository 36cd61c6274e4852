//! One result of a list, and what it does: as its JSON states, or else as a run shows.

use serde::Deserialize;
use serde_json::{Map, Value};

use crate::{
    format::Loaded,
    job::{Conduit, PieceParts, Traits, Wanted},
    life::{Error, Pattern, Result},
    request::{ListEntry, Record, UncleanKeys, counted, refuse_grid},
    signal::{CLEARING, Output},
};

const MAX_POPULATION: u128 = 1 << 16;

pub(super) struct Candidate {
    /// What its JSON has under `rle`.
    pattern: Pattern,
    /// The rest of its JSON, which is passed on as it is.
    keys: Map<String, Value>,
    /// It has a reaction, and is judged by the first.
    parts: PieceParts,
}

pub(super) struct Judgement {
    pub traits: Traits,
    /// What the reaction comes to with its signal taken out, in words. `None` if it could not be followed.
    leaves: Option<String>,
    /// The generation up to which a sheet shows its path.
    end: u32,
}

/// What `catalyze` says of a result.
#[derive(Deserialize)]
struct StatedTraits {
    #[serde(deserialize_with = "Option::deserialize")]
    output: Option<Output>,
    unclean: Option<UncleanKeys>,
    leaves: String,
    settles: bool,
    survives: Option<bool>,
    objects: Vec<Copies>,
    ships: Vec<Value>,
    recovery: u32,
    repeat_time: Option<u32>,
}

#[derive(Deserialize)]
struct Copies {
    count: u64,
}

impl Candidate {
    pub fn of(loaded: Loaded) -> Result<Self> {
        refuse_grid(&loaded.pattern)?;
        if loaded.pattern.population() > MAX_POPULATION {
            return Err(Error::too_large(format!("a result in a list may have at most {MAX_POPULATION} cells")));
        }
        let mut parts = PieceParts::of(&loaded)?.map_or_else(|| PieceParts::guessed(&loaded.pattern), Ok)?;
        if parts.background.population() == 0 {
            parts.background = loaded.pattern.clone();
        }
        if parts.first_reaction().is_ok() {
            parts.reactions = parts.distinct_reactions().into_iter().cloned().collect();
        }
        let keys = loaded.json.as_deref().map(serde_json::from_slice).transpose();
        let mut keys: Map<String, Value> = keys.map_err(|error| Error::invalid(error.to_string()))?.unwrap_or_default();
        keys.retain(|key, _| !Record::PATTERN_KEYS.contains(&&**key));
        Ok(Self { pattern: loaded.pattern, keys, parts })
    }

    pub fn judge(&self) -> Judgement {
        let size = Traits { population: self.parts.background.population() as u64, ..Traits::default() };
        if let Ok(stated) = StatedTraits::deserialize(&self.keys) {
            return Judgement::of_catalyst(stated, size);
        }
        match Conduit::deserialize(&self.keys) {
            Ok(conduit) if conduit.recovered.is_some() => Judgement::of_conduit(conduit, size),
            Ok(conduit) => Judgement { end: conduit.end(), ..self.run(conduit.unclean.as_ref(), size) },
            Err(_) => self.run(self.parts.reactions[0].output.as_ref(), size),
        }
    }

    fn run(&self, stated: Option<&Output>, size: Traits) -> Judgement {
        let PieceParts { background, reactions } = &self.parts;
        let signals = Wanted::of_output(stated).signals(background.rule());
        let Ok(passage) = signals.follow_to(background, &reactions[0].pattern, stated) else {
            return Judgement { traits: size, leaves: None, end: 0 };
        };
        let leaves = passage.unclean.as_ref().map_or(&passage.leaves, |unclean| &unclean.leaves);
        Judgement {
            traits: Traits::of(size.population, &passage),
            leaves: Some(leaves.to_string()),
            end: passage.recovered.unwrap_or(CLEARING),
        }
    }

    pub fn entry(mut self, Judgement { traits, leaves, end }: Judgement) -> ListEntry {
        let text = |key: &str| self.keys.get(key).and_then(Value::as_str);
        let name = text("name").or(text("apgcode")).or(self.pattern.name());
        let title = counted(traits.population, "cell") + &name.map(|name| format!(", {name}")).unwrap_or_default();
        let signal = traits.output.or(traits.unclean);
        let mut caption = vec![title];
        match leaves {
            Some(leaves) => {
                caption
                    .extend([signal.as_ref().map_or("no output".into(), Output::caption), format!("leaves {leaves}")]);
            }
            None => caption.push("not run: no still background".into()),
        }
        caption.extend(traits.repeat_time.map(|time| format!("repeat time {time}")));
        self.parts.reactions[0].output = signal;
        ListEntry { record: Record::of(self.pattern, self.keys), parts: self.parts, recovery: end, caption }
    }
}

impl Judgement {
    fn of_catalyst(stated: StatedTraits, size: Traits) -> Self {
        let debris = stated.objects.iter().fold(0, |sum: u64, copies| sum.saturating_add(copies.count));
        let leaves = stated.unclean.as_ref().map_or(stated.leaves, |unclean| unclean.leaves.clone());
        let traits = Traits {
            output: stated.output,
            unclean_debris: stated.unclean.as_ref().map_or(0, |unclean| unclean.debris),
            unclean: stated.unclean.map(|unclean| unclean.signal),
            survives: stated.survives == Some(true),
            debris: stated.settles.then_some(debris),
            ships: stated.ships.len() as u64,
            repeat_time: stated.repeat_time,
            ..size
        };
        Self { traits, leaves: Some(leaves), end: stated.recovery }
    }

    /// Of one that recovers.
    fn of_conduit(conduit: Conduit, size: Traits) -> Self {
        let end = conduit.end();
        let Conduit { output, ships, leaves, repeat_time, .. } = conduit;
        let ships = ships.len() as u64 + u64::from(output.as_ref().is_some_and(Output::is_ship));
        let traits = Traits { output, survives: true, debris: Some(0), ships, repeat_time, ..size };
        Self { traits, leaves: Some(leaves), end }
    }
}
