//! The tree is persistent, as the Haskell one is: an insertion copies the path and shares the rest.
//! `dynamic` hides its instance from the optimiser, as a module boundary would.

use std::cmp::Ordering;
use std::hint::black_box;
use std::rc::Rc;

type Tree<T> = Option<Rc<Node<T>>>;

struct Node<T> {
    height: i64,
    left: Tree<T>,
    key: T,
    right: Tree<T>,
}

fn height<T>(tree: &Tree<T>) -> i64 {
    tree.as_ref().map_or(0, |node| node.height)
}

fn node<T>(left: Tree<T>, key: T, right: Tree<T>) -> Tree<T> {
    Some(Rc::new(Node { height: 1 + height(&left).max(height(&right)), left, key, right }))
}

fn balance<T: Copy>(left: Tree<T>, key: T, right: Tree<T>) -> Tree<T> {
    match (&left, &right) {
        (Some(l), _) if l.height > height(&right) + 1 => match &l.right {
            Some(b) if b.height > height(&l.left) => {
                node(node(l.left.clone(), l.key, b.left.clone()), b.key, node(b.right.clone(), key, right))
            }
            b => node(l.left.clone(), l.key, node(b.clone(), key, right)),
        },
        (_, Some(r)) if r.height > height(&left) + 1 => match &r.left {
            Some(b) if b.height > height(&r.right) => {
                node(node(left, key, b.left.clone()), b.key, node(b.right.clone(), r.key, r.right.clone()))
            }
            b => node(node(left, key, b.clone()), r.key, r.right.clone()),
        },
        _ => node(left, key, right),
    }
}

fn insert<T: Copy, C: Fn(T, T) -> Ordering + ?Sized>(compare: &C, key: T, tree: &Tree<T>) -> Tree<T> {
    let Some(here) = tree else { return node(None, key, None) };
    match compare(key, here.key) {
        Ordering::Less => balance(insert(compare, key, &here.left), here.key, here.right.clone()),
        Ordering::Equal => tree.clone(),
        Ordering::Greater => balance(here.left.clone(), here.key, insert(compare, key, &here.right)),
    }
}

fn member<T: Copy, C: Fn(T, T) -> Ordering + ?Sized>(compare: &C, key: T, mut tree: &Tree<T>) -> bool {
    while let Some(here) = tree {
        match compare(key, here.key) {
            Ordering::Less => tree = &here.left,
            Ordering::Equal => return true,
            Ordering::Greater => tree = &here.right,
        }
    }
    false
}

fn scatter(k: i64) -> i64 {
    (k * k * 7919 + k) % 1_000_003
}

fn kernel<C: Fn(i64, i64) -> Ordering + ?Sized>(compare: &C, size: i64) -> String {
    let tree = (1..=size).fold(None, |tree, k| insert(compare, scatter(k), &tree));
    let found = (1..=size).filter(|k| member(compare, scatter(2 * k), &tree)).count();
    format!("({},{found})", height(&tree))
}

fn compare(a: i64, b: i64) -> Ordering {
    a.cmp(&b)
}

pub fn generic(size: i64) -> String {
    kernel(&compare, size)
}

pub fn dynamic(size: i64) -> String {
    kernel(black_box(&compare as &dyn Fn(i64, i64) -> Ordering), size)
}
