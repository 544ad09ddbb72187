//! A pack's formula, read and worked out.

#![no_main]

use chancery::games::table::formula::{EvalError, Formula, MAX_DICE, MAX_NUMBER, Name, Scope};
use libfuzzer_sys::fuzz_target;

/// Every name has one value, and every die falls on its highest face or its lowest.
struct Extreme {
    value: i64,
    faces: Vec<u32>,
}

impl Scope for Extreme {
    fn value(&self, _: &Name) -> Result<i64, EvalError> {
        Ok(self.value)
    }

    fn roll(&mut self, sides: u32) -> Result<u32, EvalError> {
        let face = if self.value > 0 { sides } else { 1 };
        self.faces.push(face);
        Ok(face)
    }
}

fuzz_target!(|text: &str| {
    let formula: Formula = match text.parse() {
        Ok(formula) => formula,
        Err(flaw) => return assert!(!flaw.to_string().is_empty()),
    };
    assert!(formula.dice() <= MAX_DICE);
    for value in [0, 2, MAX_NUMBER, -MAX_NUMBER] {
        let faces = Vec::new();
        let mut scope = Extreme { value, faces };
        if let Ok(worked) = formula.evaluate(&mut scope) {
            assert!(worked.value.abs() <= MAX_NUMBER);
            assert_eq!(worked.dice(), scope.faces, "every die is shown");
        }
        assert!(scope.faces.len() <= formula.dice() as usize);
    }
});
