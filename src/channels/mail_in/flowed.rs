//! `format=flowed` (RFC 3676): a line that ends in a space goes on in the next.

const SIGNATURE: &str = "-- ";

/// The lines as their writer typed them. With `delete_space`, the space was not the writer's.
pub fn unfold(text: &str, delete_space: bool) -> String {
    let mut unfolded = String::new();
    // The quote depth of a line that is still going on.
    let mut open = None;
    for line in text.lines() {
        let content = line.trim_start_matches('>');
        let depth = line.len() - content.len();
        let content = content.strip_prefix(' ').unwrap_or(content);
        if open != Some(depth) || content == SIGNATURE {
            unfolded.push('\n');
            unfolded.push_str(&"> ".repeat(depth));
        }
        let flowing = content.strip_suffix(' ').filter(|_| content != SIGNATURE);
        unfolded.push_str(flowing.filter(|_| delete_space).unwrap_or(content));
        open = flowing.map(|_| depth);
    }
    unfolded
}
