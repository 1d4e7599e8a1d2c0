//! Writes the inputs that the targets start from into `corpus/`, beside whatever earlier runs found.

use std::{fs, io, path::Path};

fn main() -> io::Result<()> {
    for (number, (target, input)) in texeltrace_fuzz::seeds().into_iter().enumerate() {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus").join(target);
        fs::create_dir_all(&folder)?;
        fs::write(folder.join(format!("seed-{number}")), input)?;
    }
    Ok(())
}
