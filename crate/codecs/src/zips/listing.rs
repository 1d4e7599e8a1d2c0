//! Opening a zip and all those within it, on one budget.

use std::{io::Cursor, sync::Arc};

use texeltrace::{
    HEAD_BYTES, Name, limits,
    zip::{Packing, is_named_zip},
};

use super::{
    Limit, Member, Recogniser, Storage, ZipError, budget::Budget, directory::Directory, member::Zip,
    names::joined,
};

/// The files in a zip and in the zips within it, with paths inside `folder`, always in the same order.
/// Nothing, if the file proves to be a document, or a program with no zip in it.
///
/// A member that cannot be read is listed with its refusal. The whole is refused only if the outer
/// directory cannot be read, or if all the levels together pass a limit.
pub fn list_zip<S: Storage>(
    storage: S,
    packing: Packing,
    folder: &Name,
    recogniser: &dyn Recogniser,
) -> Result<Option<Vec<Member<S>>>, ZipError> {
    let reader = storage.reader().map_err(ZipError::storage)?;
    let Some(directory) = Directory::read(reader, packing)? else { return Ok(None) };
    let budget = Budget::for_zip(directory.zip_size);
    let mut listing = Listing { members: Vec::new(), budget, recogniser };
    listing.add_zip(directory, storage, folder, 1)?;
    Ok(Some(listing.members))
}

struct Listing<'a, S> {
    members: Vec<Member<S>>,
    budget: Budget,
    recogniser: &'a dyn Recogniser,
}

impl<S: Storage> Listing<'_, S> {
    fn add_zip(
        &mut self,
        directory: Directory,
        storage: S,
        folder: &Name,
        depth: usize,
    ) -> Result<(), Limit> {
        self.budget.spend_on_directory(&directory)?;
        let zip = Arc::new(Zip { metadata: directory.metadata, storage });
        for file in directory.files {
            let member = Member {
                path: joined(folder, file.path),
                size: file.size,
                is_repeated: file.is_repeated,
                refusal: file.is_encrypted.then_some(ZipError::Encrypted),
                zip: zip.clone(),
                index: file.index,
            };
            self.add_member(member, depth)?;
        }
        Ok(())
    }

    fn add_member(&mut self, member: Member<S>, depth: usize) -> Result<(), Limit> {
        let inner = match packing_of(&member, self.recogniser) {
            Ok(Some(packing)) => {
                self.budget.spend_on_inner_zip(member.size)?;
                open_inner(&member, packing, depth)
            }
            Ok(None) => Ok(None),
            Err(refusal) => Err(refusal),
        };
        match inner {
            Ok(None) => self.members.push(member),
            Err(refusal) => self.members.push(Member { refusal: Some(refusal), ..member }),
            Ok(Some((directory, storage))) => {
                let first = self.members.len();
                self.add_zip(directory, storage, &member.path, depth + 1)?;
                // An inner zip is not listed itself, so its files carry its warning.
                for inner in &mut self.members[first..] {
                    inner.is_repeated |= member.is_repeated;
                }
            }
        }
        Ok(())
    }
}

/// How a member shows that it is a zip too, if it does.
fn packing_of<S: Storage>(
    member: &Member<S>,
    recogniser: &dyn Recogniser,
) -> Result<Option<Packing>, ZipError> {
    if !recogniser.name_allows_zip(&member.path) {
        return Ok(None);
    }
    if member.size > limits::FILE_BYTES {
        return if is_named_zip(&member.path) { Err(Limit::FILE_BYTES.into()) } else { Ok(None) };
    }
    let head = member.read_start(HEAD_BYTES as u64)?;
    Ok(recogniser.packing_of(&member.path, &head))
}

/// Opens a member of a zip at `depth`, unless it proves to be no zip of loose files.
fn open_inner<S: Storage>(
    member: &Member<S>,
    packing: Packing,
    depth: usize,
) -> Result<Option<(Directory, S)>, ZipError> {
    let bytes = member.read()?;
    let Some(directory) = Directory::read(Cursor::new(&bytes), packing)? else { return Ok(None) };
    if depth == limits::ZIP_DEPTH {
        return Err(Limit::ZIP_DEPTH.into());
    }
    if member.path.len() > limits::TEXT_BYTES {
        return Err(Limit::PATH_BYTES.into());
    }
    let storage = S::keep(bytes).map_err(ZipError::storage)?;
    Ok(Some((directory, storage)))
}
