//! Plays Survivor.

fn main() -> dacapo::Result {
    survivor::game().run()
}
