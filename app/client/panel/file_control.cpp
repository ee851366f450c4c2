// A file parameter: the file in use, and a dialog in which to pick or delete those of the media folder.
#include "client/panel/dialogs.hpp"
#include "client/panel/layouts.hpp"
#include "client/panel/param_controls.hpp"
#include "client/panel/words.hpp"
#include "model/json.hpp"
#include "model/param_values.hpp"
#include "model/text.hpp"

#include <QDialog>
#include <QDropEvent>
#include <QMimeData>

namespace glow {
namespace {

class MediaList final : public Page {
public:
    explicit MediaList(ParamBinding binding) : binding_(std::move(binding)) {
        keepWith(this,
                 binding_.show->connection.notifications.add([this](const std::string& name, const Json&) {
                     name == "media.changed" ? invalidate() : void();
                 }));
    }

private:
    void refresh() override {
        binding_.show->command("media.list", {}, this, [this](const Json& items) { fill(items); });
    }

    void fill(const Json& items) {
        if (!binding_.live()) {
            return;
        }
        clearLayout(*column);
        column->addWidget(choice({}));
        auto* companions = new Card;
        for (const Json& item : items) {
            const std::string id = item.value("id", "");
            const QString size =
                QLocale().formattedDataSize(item.value("bytes", qint64{0}), 1, QLocale::DataSizeSIFormat);
            if (std::ranges::count(binding_.param->fileTypes, fileType(id)) > 0) {
                QWidget* row = across({choice(id), (new Label(size, "note"))->unwrapped(), deleteButton(id)});
                static_cast<QBoxLayout*>(row->layout())->setStretch(0, 1);
                column->addWidget(row);
            } else if (std::ranges::count(binding_.param->companionTypes, fileType(id)) > 0) {
                companions->add(textRow(toQt(id), size, {deleteButton(id)}));
            }
        }
        QWidget* section = stacked({new Label("Files that go with them", "heading"), companions});
        column->addWidget(section);
        section->setVisible(companions->layout()->count() > 0);
    }

    Button* choice(const std::string& id) {
        auto* button = new Button(
            id.empty() ? "None" : toQt(id),
            [this, id] {
                binding_.change(FileRef{id, id});
                window()->close();
            },
            "choice");
        button->setCheckable(true);
        button->setChecked(std::get<FileRef>(binding_.value()).name == id);
        return button;
    }

    Button* deleteButton(const std::string& id) {
        return new Button(theme::Icon::trash, "Delete " + toQt(id), [this, id] {
            confirm(this, "Delete " + inCurlyQuotes(toQt(id)) + "?",
                    "It leaves the show's media folder, and presets that use it go without it.", "Delete",
                    [this, id] {
                        binding_.show->command("media.delete", {{"id", id}});
                    });
        });
    }

    ParamBinding binding_;
};

/// It also takes a file that is dropped on it.
class FileControl final : public QWidget {
public:
    explicit FileControl(const ParamBinding& binding) : binding_(binding) {
        setAcceptDrops(true);
        auto* current = new Button(
            "None", [this] { openMediaDialog(); }, "choice", theme::Icon::file);
        auto* upload = new Button(
            "Upload…",
            [this] {
                chooseFileToOpen(this, binding_.param->fileTypes,
                                 [this](const QString& path) { send(path); });
            },
            "", theme::Icon::upload);
        upload->setAccessibleName("Upload " + binding.label());
        binding.follow(this, [this, current](const Value& value) {
            const std::string& name = std::get<FileRef>(value).name;
            current->setPlain(name.empty() ? "Choose a file…" : toQt(name));
            current->setAccessibleName(binding_.label() + ": " + (name.empty() ? "none" : toQt(name)));
        });
        auto* layout = new QHBoxLayout(this);
        layout->setContentsMargins({});
        layout->addWidget(current, 1);
        layout->addWidget(upload);
    }

private:
    void send(const QString& path) {
        if (binding_.live()) {
            binding_.show->upload(*binding_.param, path.toStdString());
        }
    }

    void openMediaDialog() {
        auto* dialog = new QDialog(this);
        dialog->setAttribute(Qt::WA_DeleteOnClose);
        dialog->setWindowTitle("Media folder");
        auto* layout = new QVBoxLayout(dialog);
        layout->setContentsMargins(20, 18, 8, 18);
        layout->addWidget(new Label(binding_.label(), "title"));
        layout->addWidget(
            new Label("The show's files of type " + toQt(joined(binding_.param->fileTypes)) + ".", "note"));
        layout->addWidget(new MediaList(binding_), 1);
        dialog->resize(460, 420);
        dialog->open();
    }

    static QString droppedFile(const QDropEvent& event) {
        return event.mimeData()->urls().value(0).toLocalFile();
    }

    void dragEnterEvent(QDragEnterEvent* event) override {
        event->setAccepted(!droppedFile(*event).isEmpty());
    }

    void dropEvent(QDropEvent* event) override {
        event->setDropAction(Qt::CopyAction);
        event->accept();
        send(droppedFile(*event));
    }

    ParamBinding binding_;
};

} // namespace

QWidget* fileControl(const ParamBinding& binding) { return new FileControl(binding); }

} // namespace glow
