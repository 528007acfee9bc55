#include "editor/ui/app.hpp"

#include "base/strings.hpp"
#include "editor/model/edits.hpp"
#include "editor/model/sources.hpp"

namespace mote::editor {
namespace {

namespace fs = std::filesystem;

constexpr double kPollSeconds = 0.25;

}  // namespace

App::App(std::optional<Document> document, const cli::SceneOptions& options)
    : options_{.settings = {}, .seed = {}, .threads = options.threads, .simd = options.simd},
      desk_(options.threads, options.simd) {
  if (document) open(std::move(*document));
  offer_recovery();
}

void App::open(Document document) {
  draft_.discard();
  work_ = std::make_unique<Workspace>(desk_, std::move(document));
  browsing_ = exporting_ = false;
}

void App::open_source(const Source& source) {
  unless_unsaved([this, source] { open(Document(source)); });
}

void App::ask_to_open() {
  desk_.file_request = {
      .title = "Open a scene",
      .folder = work_ ? work_->session.document.source().folder : fs::current_path(),
      .extensions = {},
      .chosen = [this](const fs::path& file) { open_source(file_source(file)); }};
}

/// An image becomes the sprite of the selected emitter.
void App::take_dropped(const fs::path& file) {
  if (has_dialog()) throw EditError("Close the dialog before you drop a file");
  const std::string ending = lower_case(file.extension().string());
  if (ending != ".png" && ending != ".jpg" && ending != ".jpeg")
    return open_source(file_source(file));
  const Path selection = browsing_ ? Path{} : work_->session.selection;
  if (selection.empty() || key_of(parent_of(selection)) != "emitter") {
    throw EditError("Select an emitter first, and the image becomes its sprite");
  }
  set_file(work_->session.document, selection / "sprite" / "file", fs::absolute(file));
}

void App::unless_unsaved(const Action& action) {
  if (!work_ || !work_->session.document.modified()) return action();
  questions_.push_back(
      {"Save your changes?",
       work_->session.document.title() + " has changes that will be lost otherwise.",
       {{"Save", [this, action] { save(action); }}, {"Don't save", action}, {"Cancel"}}});
}

void App::save(const Action& then) {
  Document& document = work_->session.document;
  if (document.source().file.empty()) return save_as(then);
  if (document.save()) {
    desk_.notify("Saved " + document.title());
    if (then) then();
    return;
  }
  const auto overwrite = [&document, then] {
    document.save_as(document.source().file);
    if (then) then();
  };
  questions_.push_back(
      {"The file has changed",
       "Another program has written to " + document.title() +
           ". Saving would replace what it wrote.",
       {{"Save as…", [this, then] { save_as(then); }}, {"Replace it", overwrite}, {"Cancel"}}});
}

void App::save_as(const Action& then) {
  Document& document = work_->session.document;
  const auto write = [this, &document, then](const fs::path& file) {
    document.save_as(file);
    desk_.notify("Saved " + file.string());
    if (then) then();
  };
  desk_.file_request = {
      .title = "Save as",
      .folder = document.source().folder,
      .extensions = {".toml", ".json"},
      .chosen = write,
      .save_as = stem_of(document) + (is_json(document.text()) ? ".json" : ".toml")};
}

void App::quit() {
  if (!questions_.empty()) return;
  const auto leave = [this] {
    unless_unsaved([this] {
      draft_.discard();
      running_ = false;
    });
  };
  if (!export_) return leave();
  questions_.push_back({"Stop the export?",
                        export_->output() + " is not finished.",
                        {{"Stop and quit", leave}, {"Cancel"}}});
}

void App::offer_recovery() {
  std::optional<Draft> found = Draft::find_orphan(recovery_folder());
  if (!found) return;
  const auto orphan = std::make_shared<Draft>(std::move(*found));
  const Source& source = orphan->source();
  const auto recover = [this, orphan] {
    unless_unsaved([this, orphan] {
      open(Document(orphan->source()));
      draft_ = std::move(*orphan);
    });
  };
  const auto discard = [this, orphan] {
    orphan->discard();
    offer_recovery();
  };
  questions_.push_back({"Recover unsaved work?",
                        "The editor ended while " +
                            (source.file.empty() ? source.title : source.file.string()) +
                            " had changes that were not saved.",
                        {{"Recover", recover}, {"Discard", discard}, {"Not now"}}});
}

void App::follow_export() {
  if (!export_ || export_->state() == ExportJob::State::running) return;
  const std::unique_ptr<ExportJob> job = std::move(export_);
  std::string messages;
  for (const std::string& line : job->messages()) messages += (messages.empty() ? "" : "\n") + line;
  if (job->state() == ExportJob::State::cancelled) {
    desk_.notify("The export was cancelled");
  } else if (job->state() == ExportJob::State::failed) {
    questions_.push_back({"The export failed", messages, {{"Close"}}});
  } else {
    desk_.notify("Exported " + job->output() + (messages.empty() ? "" : "; " + messages));
  }
}

void App::look_after_document() {
  Session& session = work_->session;
  Document& document = session.document;
  // The disk waits until a drag is over, since that holds on to what it drags.
  const bool at_rest = !ImGui::IsAnyMouseDown();
  if (at_rest) document.settle();
  if (at_rest && ImGui::GetTime() > polled_at_ + kPollSeconds) {
    polled_at_ = ImGui::GetTime();
    const std::uint64_t version = document.version();
    attempt([&] { document.poll(); });
    if (document.version() != version) desk_.notify("Reloaded from the disk");
    try {
      draft_.keep(document);
    } catch (const std::runtime_error& error) {
      desk_.notify(std::string("Unsaved work cannot be kept for recovery: ") + error.what(), true);
    }
  }
  attempt([&] {
    session.follow_document();
    if (at_rest && session.player) session.player->settle();
  });
}

void App::attempt(const Action& action) try { action(); } catch (const std::bad_alloc&) {
  desk_.notify("Out of memory; try a smaller capacity or picture", true);
} catch (const std::exception& error) {
  desk_.notify(error.what(), true);
}

void App::run() {
  Window& window = desk_.window;
  while (running_) {
    const Player* player = work_ && work_->session.player ? &*work_->session.player : nullptr;
    const bool moving = player != nullptr && (player->playing || player->time() != player->goal());
    window.begin_frame(browsing_ ? gallery_.busy() : moving);
    show_frame();
    window.end_frame();

    // An action may close the workspace that the later ones are for.
    const Workspace* const before = work_.get();
    for (const Action& action : std::exchange(desk_.actions, {})) {
      if (work_.get() == before) attempt(action);
    }
    for (const std::string& file : window.take_dropped_files())
      attempt([&] { take_dropped(file); });
    if (window.take_close_request()) quit();
    follow_export();
    if (!work_) window.set_title("Gallery - mote");
    if (!work_ || !running_) continue;
    look_after_document();
    const Document& document = work_->session.document;
    window.set_title((document.modified() ? "*" : "") + document.title() + " - mote");
  }
}

}  // namespace mote::editor
