//! Holds the tutorial's page to this code. A game of your own has no need of it.

#[test]
fn each_block_of_rust_is_an_excerpt() {
    let source = concat!(include_str!("../src/lib.rs"), include_str!("play.rs"));
    let blocks: Vec<_> = include_str!("../../tutorial.md").split("```rust\n").skip(1).collect();
    assert!(!blocks.is_empty());
    for (code, _) in blocks.iter().filter_map(|block| block.split_once("```")) {
        assert!(source.contains(code), "this isn't in the game:\n{code}");
    }
}
