//! The commands that the README and the tutorial show.

use crate::Sandbox;

/// Runs a page's commands in order, in one empty directory, and gives that directory.
fn follow(page: &str) -> Sandbox {
    let sandbox = Sandbox::with(&[]);
    for line in page.lines().filter_map(|line| line.strip_prefix("$ dictlab ")) {
        sandbox.assert_success(line);
    }
    sandbox
}

#[test]
fn the_readme_can_be_followed() {
    assert!(follow(include_str!("../../../../README.md")).read("deck/slides.html").contains("factorial"));
}

#[test]
fn the_tutorial_can_be_followed() {
    let sandbox = follow(include_str!("../../../../docs/tutorial.md"));
    assert_eq!(sandbox.results("mine-report/results.json").results[0].kernel, "mine");
}

#[test]
fn the_list_of_kernels_has_each_default_size() {
    let page = include_str!("../../../../docs/kernels.md");
    for kernel in dictlab::Target::bundled() {
        let row = format!(
            "| `{}` | {} |",
            kernel.name,
            dictlab::results::show::count(kernel.about.sizes[0] as u64)
        );
        assert!(page.contains(&row), "{row}");
    }
}
