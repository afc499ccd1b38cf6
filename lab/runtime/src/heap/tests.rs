//! A random graph of objects of every kind, changed in every permitted way and checked against a model.

use std::hint::black_box;
use std::mem;

use dictlab_abi::HOLE;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;
use crate::running::{as_built_code, serve};

/// An object is its number, a link, and its number again to the end.
struct Model {
    address: *mut u64,
    words: usize,
    link: Option<usize>,
}

fn fields(object: &Model) -> &'static mut [u64] {
    // SAFETY: the test asks only for objects that it can reach, which the collector must have kept.
    unsafe { std::slice::from_raw_parts_mut(object.address, object.words) }
}

fn check_chain(objects: &[Model], first: usize) {
    for number in std::iter::successors(Some(first), |&number| objects[number].link).take(8) {
        let mut words = fields(&objects[number]).iter().enumerate();
        assert!(words.all(|(index, &word)| index == 1 || word == number as u64), "object {number} was freed");
    }
}

/// Fills a hole with no barrier, and otherwise does what built code does.
fn link(objects: &mut [Model], from: usize, to: usize) {
    let field = &mut fields(&objects[from])[1];
    let was_hole = mem::replace(field, objects[to].address as u64 + 3) == HOLE;
    objects[from].link = Some(to);
    let address = &raw const *field as usize;
    serve(|running| {
        let heap = &mut running.heap;
        let index = (address - heap.blocks.start()) / 8;
        if !was_hole && heap.marks.bits().get(index) && !heap.remembered.bits().get(index) {
            heap.remember(address);
        }
        Ok(())
    });
}

fn churn(config: Config, steps: usize) {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    as_built_code(config, || {
        // The model is in ordinary memory, which the collector does not read. Only `roots` holds objects.
        let mut objects: Vec<Model> = Vec::new();
        let mut held = [None; 64];
        let mut roots = [0; 64];
        for number in 0..steps {
            let words = match rng.random_range(0..100) {
                0 => rng.random_range(2000..10_000),
                1..10 => rng.random_range(2..300),
                _ => rng.random_range(2..6),
            };
            let address = serve(|running| running.heap.allocate(words, Contents::Words));
            objects.push(Model { address, words, link: None });
            assert!(fields(&objects[number]).iter().all(|&word| word == 0));
            fields(&objects[number]).fill(number as u64);
            fields(&objects[number])[1] = HOLE;

            let slot = rng.random_range(0..held.len());
            held[slot].inspect(|&old| check_chain(&objects, old));
            match (held[slot], rng.random_range(0..3)) {
                (Some(old), 0) => link(&mut objects, old, number),
                (old, choice) => {
                    old.filter(|_| choice == 1).inspect(|&old| link(&mut objects, number, old));
                    held[slot] = Some(number);
                    roots[slot] = address as usize + rng.random_range(0..8 * words);
                }
            }
            black_box(&mut roots);
        }
        assert!(serve(|running| Ok(running.heap.totals().collections)) > 50);
    });
}

#[test]
fn reachable_objects_survive_under_stress() {
    churn(Config { stress: true, ..Config::default() }, 50_000);
}

#[test]
fn a_small_heap_is_reused() {
    churn(Config { heap_limit: 4 << 20, ..Config::default() }, 200_000);
}

#[test]
fn each_size_has_the_smallest_class_that_holds_it() {
    let mut previous = Class::of(1, Contents::Words);
    for words in 2..=MAX_SMALL_WORDS {
        let class = Class::of(words, Contents::Words);
        assert_eq!(class.index, previous.index + usize::from(words > previous.words));
        assert!((words..=words + words / 4).contains(&class.words));
        previous = class;
    }
    assert_eq!(previous.index + 1, Class::of(1, Contents::Limbs).index);
}
