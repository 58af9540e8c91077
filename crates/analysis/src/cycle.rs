//! Cycle detection and topological sorting of dependency graphs.
//!
//! Upstream: `utils/check_graph_for_cycles.js`.

use std::hash::Hash;

use rustc_hash::FxHashMap;

enum VisitState {
    OnPath,
    Finished,
}

/// Searches depth first in the order of `edges`, which are `(from, to)` pairs. Returns the first path that revisits one
/// of its nodes, from the root of that search to the second occurrence of the node.
pub fn find_cycle<T: Copy + Eq + Hash>(edges: &[(T, T)]) -> Option<Vec<T>> {
    let mut successors: FxHashMap<T, Vec<T>> = FxHashMap::default();
    for &(from, to) in edges {
        successors.entry(from).or_default().push(to);
    }
    let mut states = FxHashMap::default();
    for &(root, _) in edges {
        if states.contains_key(&root) {
            continue;
        }
        states.insert(root, VisitState::OnPath);
        let mut path = vec![(root, 0)];
        while let Some((node, successor_index)) = path.last_mut() {
            let Some(&successor) = successors.get(node).and_then(|nodes| nodes.get(*successor_index)) else {
                states.insert(*node, VisitState::Finished);
                path.pop();
                continue;
            };
            *successor_index += 1;
            match states.get(&successor) {
                Some(VisitState::OnPath) => {
                    return Some(path.iter().map(|&(node, _)| node).chain([successor]).collect());
                }
                Some(VisitState::Finished) => {}
                None => {
                    states.insert(successor, VisitState::OnPath);
                    path.push((successor, 0));
                }
            }
        }
    }
    None
}

/// Orders the indexes `0..count` so that each follows its dependencies. Otherwise they stay in ascending order.
pub fn sort_topologically(count: usize, get_dependencies: impl Fn(usize) -> Vec<usize>) -> Vec<usize> {
    let mut order = Vec::with_capacity(count);
    let mut is_visited = vec![false; count];
    // The bottom entry is a virtual root that depends on every index.
    let mut stack = vec![(None, (0..count).collect::<Vec<_>>().into_iter())];
    while let Some((index, dependencies)) = stack.last_mut() {
        if let Some(dependency) = dependencies.find(|&dependency| !is_visited[dependency]) {
            is_visited[dependency] = true;
            stack.push((Some(dependency), get_dependencies(dependency).into_iter()));
        } else {
            order.extend(*index);
            stack.pop();
        }
    }
    order
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reports_cycle_from_search_root() {
        assert_eq!(find_cycle(&[(1, 2), (1, 3), (3, 2)]), None);
        assert_eq!(find_cycle(&[(1, 2), (2, 3), (3, 2)]), Some(vec![1, 2, 3, 2]));
    }

    #[test]
    fn moves_only_dependencies_forward() {
        assert_eq!(sort_topologically(4, |index| if index == 1 { vec![3] } else { vec![] }), [0, 3, 1, 2]);
    }
}
