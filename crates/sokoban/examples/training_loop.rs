//! Tabular Q-learning on a few small levels: what a training loop needs from an environment.
//!
//! For thousands of games at once, with rewards and resets built in, see `Environments`.
//!
//! `cargo run --package quadrille-sokoban --example training_loop`

use std::collections::HashMap;

use quadrille_sokoban::{Direction, Level, ParseError, Position, Step};

const LEVELS: [&str; 2] = [
    "######|#    #|#+$  #|#    #|######",
    "######|#@   #|# $$ #|# .. #|######",
];
const EPISODES: usize = 4000;
const EPISODE_STEPS: usize = 40;
const DISCOUNT: f32 = 0.95;
/// An untried action looks this good, which is what makes the agent explore.
const OPTIMISM: f32 = 12.0;

fn reward(step: Step, after: &Position) -> f32 {
    match step {
        _ if after.is_solved() => 10.0,
        Step::PushedOntoGoal => 1.0,
        Step::PushedOffGoal => -1.0,
        Step::Blocked | Step::Walked | Step::Pushed => -0.1,
    }
}

fn main() -> Result<(), ParseError> {
    let levels = LEVELS
        .map(str::parse::<Level>)
        .into_iter()
        .collect::<Result<Vec<_>, _>>()?;
    let mut values: HashMap<Position, [f32; 4]> = HashMap::new();
    // A neural agent would read these planes rather than look the position up.
    let mut observation = vec![0.0_f32; 4 * levels[0].start().size().area()];

    for episode in 0..EPISODES {
        let index = episode % levels.len();
        let mut position = levels[index].start().clone();
        let mut actions = String::new();
        while !position.is_solved() && actions.len() < EPISODE_STEPS {
            position.observe(&mut observation);
            let before = position.clone();
            let (action, _) = best_action(&values, &before);
            let step = position.step(action);
            let future = if position.is_solved() {
                0.0
            } else {
                best_action(&values, &position).1
            };
            values.entry(before).or_insert([OPTIMISM; 4])[action.index()] =
                reward(step, &position) + DISCOUNT * future;
            actions.push(action.letter());
        }
        if episode + levels.len() >= EPISODES {
            println!(
                "level {}: {actions}, solved: {}",
                index + 1,
                position.is_solved()
            );
        }
    }
    Ok(())
}

fn best_action(values: &HashMap<Position, [f32; 4]>, position: &Position) -> (Direction, f32) {
    let known = values.get(position).copied().unwrap_or([OPTIMISM; 4]);
    let actions = Direction::ALL.into_iter().zip(known);
    actions
        .max_by(|a, b| a.1.total_cmp(&b.1))
        .expect("there are four actions")
}
