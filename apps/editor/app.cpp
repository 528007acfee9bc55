#include "editor/app.hpp"

#include "base/strings.hpp"
#include "edit/edits.hpp"
#include "edit/sources.hpp"

namespace mote::editor {
namespace {

namespace fs = std::filesystem;

constexpr double kPollSeconds = 0.25;

}  // namespace

App::App(std::optional<edit::Document> document, const bake::SimulationOptions& options)
    : options_(options), context_(options.threads, options.simd) {
  if (document) open(std::move(*document));
  offer_recovery();
}

void App::open(edit::Document document) {
  draft_.discard();
  workspace_ = std::make_unique<Workspace>(context_, std::move(document), options_);
  browsing_ = exporting_ = false;
}

void App::open_source(const edit::Source& source) {
  confirm_discard([this, source] { open(edit::Document(source)); });
}

void App::ask_to_open() {
  context_.file_request = {
      .title = "Open a scene",
      .folder = workspace_ ? workspace_->session.document.source().folder : fs::current_path(),
      .extensions = {},
      .chosen = [this](const fs::path& file) { open_source(edit::file_source(file)); }};
}

/// An image becomes the sprite of the selected emitter.
void App::open_dropped_file(const fs::path& file) {
  if (has_dialog()) throw Error(Error::Kind::edit, "Close the dialog before you drop a file");
  const std::string ending = lower_case(file.extension().string());
  if (ending != ".png" && ending != ".jpg" && ending != ".jpeg")
    return open_source(edit::file_source(file));
  const Path selection = browsing_ ? Path{} : workspace_->session.selection;
  if (!edit::is_emitter(selection)) {
    throw Error(Error::Kind::edit, "Select an emitter first, and the image becomes its sprite");
  }
  edit::set_file(workspace_->session.document, selection / "sprite" / "file", fs::absolute(file));
}

void App::confirm_discard(const Action& action) {
  if (!workspace_ || !workspace_->session.document.modified()) return action();
  prompts_.push_back(
      {"Save your changes?",
       workspace_->session.document.title() + " has changes that will be lost otherwise.",
       {{"Save", [this, action] { save(action); }}, {"Don't save", action}, {"Cancel"}}});
}

void App::save(const Action& then) {
  edit::Document& document = workspace_->session.document;
  if (document.source().file.empty()) return save_as(then);
  if (document.save()) {
    context_.notify("Saved " + document.title());
    if (then) then();
    return;
  }
  const auto overwrite = [&document, then] {
    document.save_as(document.source().file);
    if (then) then();
  };
  prompts_.push_back(
      {"The file has changed",
       "Another program has written to " + document.title() +
           ". Saving would replace what it wrote.",
       {{"Save as…", [this, then] { save_as(then); }}, {"Replace it", overwrite}, {"Cancel"}}});
}

void App::save_as(const Action& then) {
  edit::Document& document = workspace_->session.document;
  const auto write = [this, &document, then](const fs::path& file) {
    document.save_as(file);
    context_.notify("Saved " + file.string());
    if (then) then();
  };
  context_.file_request = {
      .title = "Save as",
      .folder = document.source().folder,
      .extensions = {".toml", ".json"},
      .chosen = write,
      .save_as = document_stem(document) + (edit::is_json(document.text()) ? ".json" : ".toml")};
}

void App::quit() {
  if (!prompts_.empty()) return;
  const auto leave = [this] {
    confirm_discard([this] {
      draft_.discard();
      running_ = false;
    });
  };
  if (!export_) return leave();
  prompts_.push_back(
      {"Stop the export?", "A file is not finished.", {{"Stop and quit", leave}, {"Cancel"}}});
}

void App::offer_recovery() {
  std::optional<edit::RecoveryDraft> found =
      edit::RecoveryDraft::find_orphan(edit::recovery_folder());
  if (!found) return;
  const auto orphan = std::make_shared<edit::RecoveryDraft>(std::move(*found));
  const edit::Source& source = orphan->source();
  const auto recover = [this, orphan] {
    confirm_discard([this, orphan] {
      open(edit::Document(orphan->source()));
      draft_ = std::move(*orphan);
    });
  };
  const auto discard = [this, orphan] {
    orphan->discard();
    offer_recovery();
  };
  prompts_.push_back({"Recover unsaved work?",
                      "The editor ended while " +
                          (source.file.empty() ? source.title : source.file.string()) +
                          " had changes that were not saved.",
                      {{"Recover", recover}, {"Discard", discard}, {"Not now"}}});
}

void App::ask_to_export() {
  workspace_->export_dialog.open();
  exporting_ = true;
}

void App::start_export(const std::vector<Export>& entries) {
  export_ = std::make_unique<edit::ExportQueue>(
      edit::export_tasks(workspace_->session.document, entries, options_));
}

void App::poll_export() {
  if (!export_ || export_->poll()) return;
  const std::unique_ptr<edit::ExportQueue> queue = std::move(export_);
  const auto lines = [](const std::vector<std::string>& messages) {
    std::string text;
    for (const std::string& line : messages) text += (text.empty() ? "" : "\n\n") + line;
    return text;
  };
  const std::vector<std::string>& written = queue->written();
  const std::string done =
      "Exported " + (written.size() == 1 ? fs::path(written.front()).filename().string()
                                         : std::to_string(written.size()) + " files");
  if (!queue->errors().empty()) {
    prompts_.push_back({written.empty() ? "The export failed" : done + ", but not all",
                        lines(queue->errors()),
                        {{"Close"}}});
  } else if (queue->cancelled()) {
    context_.notify("The export was cancelled");
  } else if (!queue->warnings().empty()) {
    prompts_.push_back({done, lines(queue->warnings()), {{"Close"}}});
  } else {
    context_.notify(written.size() == 1 ? "Exported " + written.front() : done);
  }
}

void App::update_document() {
  Session& session = workspace_->session;
  edit::Document& document = session.document;
  // Reloading waits until a drag is over, because the drag refers to the current document.
  const bool idle = !ImGui::IsAnyMouseDown();
  if (idle) document.end_gesture();
  if (idle && ImGui::GetTime() > polled_at_ + kPollSeconds) {
    polled_at_ = ImGui::GetTime();
    const std::uint64_t version = document.version();
    run_guarded([&] { document.poll(); });
    if (document.version() != version) context_.notify("Reloaded from the disk");
    try {
      draft_.update(document);
    } catch (const std::runtime_error& error) {
      context_.notify(std::string("Unsaved work cannot be kept for recovery: ") + error.what(),
                      true);
    }
  }
  run_guarded([&] {
    session.sync_timeline();
    if (idle && session.timeline) session.timeline->finish_edit();
  });
}

void App::run_guarded(const Action& action) try { action(); } catch (const std::bad_alloc&) {
  context_.notify("Out of memory; try a smaller capacity or picture", true);
} catch (const std::exception& error) {
  context_.notify(error.what(), true);
}

void App::run() {
  Window& window = context_.window;
  while (running_) {
    const edit::Timeline* timeline =
        workspace_ && workspace_->session.timeline ? &*workspace_->session.timeline : nullptr;
    const bool moving =
        timeline != nullptr && (timeline->playing || timeline->time() != timeline->target_time());
    window.begin_frame(browsing_ ? gallery_.busy() : moving || exporting_);
    show_frame();
    window.end_frame();

    // An action may close the workspace that the later actions refer to.
    const Workspace* const before = workspace_.get();
    for (const Action& action : std::exchange(context_.actions, {})) {
      if (workspace_.get() == before) run_guarded(action);
    }
    for (const std::string& file : window.take_dropped_files())
      run_guarded([&] { open_dropped_file(file); });
    if (window.take_close_request()) quit();
    poll_export();
    if (!workspace_) window.set_title("Gallery - mote");
    if (!workspace_ || !running_) continue;
    update_document();
    const edit::Document& document = workspace_->session.document;
    window.set_title((document.modified() ? "*" : "") + document.title() + " - mote");
  }
}

}  // namespace mote::editor
