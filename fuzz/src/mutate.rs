//! Mutations of a JSON tree. Those of bytes seldom get past the syntax to the rules.

use libfuzzer_sys::fuzzer_mutate;
use meeplekit_core::{Rng, Value, json};

const ODD_NUMBERS: [i64; 12] = [-1, 0, 1, 2, 3, 20, 90, 127, 255, 256, 32_767, 65_535];

/// A custom mutator for libFuzzer: changes `data[..size]` in place, and gives its new size.
pub fn mutate_json(data: &mut [u8], size: usize, max_size: usize, seed: u32) -> usize {
    let mut rng = Rng::new(seed.into());
    if let (1.., Ok(mut tree)) = (rng.below(8), serde_json::from_slice::<Value>(&data[..size])) {
        let mut whole = tree.clone();
        change(some_node(&mut tree, &mut rng), &mut whole, &mut rng);
        let text = tree.to_string();
        if text.len() <= max_size {
            data[..text.len()].copy_from_slice(text.as_bytes());
            return text.len();
        }
    }
    fuzzer_mutate(data, size, max_size)
}

/// Tables and lists are likelier to be entered the larger they are.
fn some_node<'a>(tree: &'a mut Value, rng: &mut Rng) -> &'a mut Value {
    let mut tickets = Vec::new();
    for (index, child) in children(tree).enumerate() {
        tickets.extend([index].repeat(1 + children(child).count().min(20)));
    }
    if tickets.is_empty() || rng.below(5) == 0 {
        return tree;
    }
    let child = children(tree).nth(tickets[rng.below(tickets.len())]);
    some_node(child.unwrap(), rng)
}

fn children(tree: &mut Value) -> Box<dyn Iterator<Item = &mut Value> + '_> {
    match tree {
        Value::Array(items) => Box::new(items.iter_mut()),
        Value::Object(entries) => Box::new(entries.values_mut()),
        _ => Box::new(std::iter::empty()),
    }
}

fn change(node: &mut Value, whole: &mut Value, rng: &mut Rng) {
    match (node, rng.below(4)) {
        (node, 0) => *node = some_node(whole, rng).clone(),
        (Value::Bool(flag), _) => *flag = !*flag,
        (node @ (Value::Number(_) | Value::Null), 1) => {
            *node = json!(ODD_NUMBERS[rng.below(ODD_NUMBERS.len())]);
        }
        (node @ (Value::Number(_) | Value::Null), _) => {
            let step = [-1, 1][rng.below(2)];
            *node = json!(node.as_i64().unwrap_or(0).wrapping_add(step));
        }
        (Value::String(text), _) => {
            let mut bytes = text.clone().into_bytes();
            let size = bytes.len();
            bytes.resize(size + 16, 0);
            let size = fuzzer_mutate(&mut bytes, size, size + 16);
            *text = String::from_utf8_lossy(&bytes[..size]).into_owned();
        }
        (Value::Array(items), how) if !items.is_empty() => {
            let (one, other) = (rng.below(items.len()), rng.below(items.len()));
            match how {
                1 => drop(items.remove(one)),
                2 => items.insert(one, items[other].clone()),
                _ => items.swap(one, other),
            }
        }
        (Value::Array(items), _) => items.push(some_node(whole, rng).clone()),
        (Value::Object(entries), _) if !entries.is_empty() => {
            let key = entries.keys().nth(rng.below(entries.len())).cloned();
            entries.remove(&key.unwrap());
        }
        (Value::Object(entries), _) => {
            if let Some(name) = some_node(whole, rng).as_str() {
                entries.insert(name.to_owned(), json!(1 + rng.below(3)));
            }
        }
    }
}
