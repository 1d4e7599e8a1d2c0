//! A session's marks and choices. A workspace crosses the boundary as its file.

use texeltrace::{Address, Decisions, Lack, Mark, Remark, Workspace, csv};
use tsify::Ts;
use wasm_bindgen::prelude::*;

use crate::{
    catalog::Session,
    host::{from_js, to_js},
};

fn remark(mark: Option<Ts<Mark>>, note: String) -> Result<Option<Remark>, JsError> {
    let Some(mark) = mark else { return Ok(None) };
    Ok(Some(Remark { mark: from_js(&mark)?, note }))
}

#[wasm_bindgen]
impl Session {
    /// The workspace file.
    #[wasm_bindgen(js_name = workspaceJson)]
    pub fn workspace_json(&mut self) -> String {
        self.catalog().workspace().to_json()
    }

    /// Replaces every mark and choice with those of a workspace file.
    #[wasm_bindgen(js_name = setWorkspace)]
    pub fn set_workspace(&mut self, file: &[u8]) -> Result<(), JsError> {
        self.edit().set_workspace(Workspace::read(file)?);
        Ok(())
    }

    /// Adds the marks and choices of a workspace file. Those that were there prevail.
    #[wasm_bindgen(js_name = mergeWorkspace)]
    pub fn merge_workspace(&mut self, file: &[u8]) -> Result<(), JsError> {
        Ok(self.edit().merge_workspace(Workspace::read(file)?)?)
    }

    /// Every mark and choice in words, and what has come of it.
    pub fn decisions(&mut self) -> Result<Ts<Decisions>, JsError> {
        to_js(&self.catalog().link().decisions())
    }

    /// Those as CSV.
    #[wasm_bindgen(js_name = decisionsCsv)]
    pub fn decisions_csv(&mut self) -> String {
        csv::decisions(&self.catalog().link().decisions().entries)
    }

    /// A workspace file of the choices that are in force among these files, without any mark.
    #[wasm_bindgen(js_name = choicesAmong)]
    pub fn choices_among(&mut self, paths: Vec<String>) -> String {
        self.catalog().link().choices_among(&paths).to_json()
    }

    /// Marks a file or part. Without a mark, its note goes too.
    pub fn mark(
        &mut self,
        address: Ts<Address>,
        mark: Option<Ts<Mark>>,
        note: String,
    ) -> Result<(), JsError> {
        Ok(self.edit().mark(&from_js(&address)?, remark(mark, note)?)?)
    }

    /// The same for the finding of a file that has this offset and message.
    #[wasm_bindgen(js_name = markFinding)]
    pub fn mark_finding(
        &mut self,
        path: &str,
        offset: usize,
        message: &str,
        mark: Option<Ts<Mark>>,
        note: String,
    ) -> Result<(), JsError> {
        Ok(self.edit().mark_finding(path, offset, message, remark(mark, note)?)?)
    }

    /// Uses an image, a slice or an object wherever `name` is missing, or without one, stops doing so.
    pub fn substitute(
        &mut self,
        missing: Ts<Lack>,
        name: &str,
        address: Option<Ts<Address>>,
    ) -> Result<(), JsError> {
        let address = address.as_ref().map(from_js).transpose()?;
        Ok(self.edit().substitute(from_js(&missing)?, name, address.as_ref())?)
    }

    /// Shows an indexed image in the palette of another, or without one, in its own.
    #[wasm_bindgen(js_name = applyPalette)]
    pub fn apply_palette(&mut self, path: &str, lender: Option<String>) -> Result<(), JsError> {
        Ok(self.edit().apply_palette(path, lender.as_deref())?)
    }

    /// Drops the marks and choices that match nothing that is open.
    #[wasm_bindgen(js_name = forgetUnmatched)]
    pub fn forget_unmatched(&mut self) {
        self.edit().forget_unmatched();
    }
}
