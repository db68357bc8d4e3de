//! Plays Blockdash.

fn main() -> dacapo::Result {
    blockdash::game().run()
}
