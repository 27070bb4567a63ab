//! Plays a study of the odds on several threads, with its progress in sight.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::thread;

use super::Signals;
use super::progress::ProgressBar;
use crate::listing::Listing;
use crate::tools::odds::{Game, Odds, OddsError, OddsOptions, Study, Wave};

/// Also returns whether the person has interrupted it.
pub fn find_odds(
    listing: &Listing,
    options: &OddsOptions,
    jobs: usize,
) -> Result<(Odds, bool), OddsError> {
    let mut study = Study::new(Game::new(listing, options)?, options.rounds);
    let games: Vec<Game> =
        (0..jobs).map(|_| Game::new(listing, options)).collect::<Result<_, _>>()?;
    let signals = Signals::catch();
    let mut bar = ProgressBar::new(true);
    let mut is_interrupted = false;
    while let Some(wave) = study.next_wave() {
        let is_whole = play_wave(&wave, &games, &mut study, |study| {
            let progress = study.progress();
            bar.show(progress.doing, progress.fraction as f32);
            is_interrupted || !(signals.take_interrupt() || signals.is_terminated())
        })?;
        if !is_whole {
            is_interrupted = true;
            study.cut_short();
        }
    }
    Ok((study.finish(), is_interrupted))
}

/// Gives `study` each tally until `goes_on` says no. Returns whether the whole wave was played.
fn play_wave(
    wave: &Wave,
    games: &[Game],
    study: &mut Study,
    mut goes_on: impl FnMut(&Study) -> bool,
) -> Result<bool, OddsError> {
    let next_batch = &AtomicUsize::new(0);
    thread::scope(|scope| {
        // Each thread ends at its next tally once the receiver is gone.
        let (sender, receiver) = mpsc::channel();
        for game in games.iter().take(wave.batches.len()) {
            let sender = sender.clone();
            scope.spawn(move || {
                loop {
                    let index = next_batch.fetch_add(1, Ordering::Relaxed);
                    let Some(&batch) = wave.batches.get(index) else { return };
                    if sender.send((index, game.play(batch, &wave.table))).is_err() {
                        return;
                    }
                }
            });
        }
        drop(sender);

        for (index, played) in receiver {
            study.take(index, played)?;
            if !goes_on(study) {
                return Ok(false);
            }
        }
        Ok(true)
    })
}
