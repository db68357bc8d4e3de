//! Plays Jumper.

fn main() -> dacapo::Result {
    jumper::game().run()
}
