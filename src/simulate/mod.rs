//! Plays whole games and reports on balance.
