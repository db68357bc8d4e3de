//! One of the seven games, to be timed.

fn main() -> dacapo::Result {
    dacapo_bench::games::run(blockdash::game)
}
