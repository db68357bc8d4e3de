//! Moving sprites in Dacapo.

fn main() -> dacapo::Result {
    let (scene, sprites) = dacapo_bench::orders();
    dacapo_bench::run_timed(dacapo_bench::game(move |world| dacapo_bench::fill(world, scene, &sprites)))
}
