#include "client/panel/dialogs.hpp"

#include "client/panel/layouts.hpp"
#include "client/panel/words.hpp"

#include <QFileDialog>
#include <QSaveFile>

namespace glow {
namespace {

QFileDialog* fileDialog(QWidget* parent, const QString& title, const QString& filter,
                        const std::function<void(const QString&)>& chosen) {
    auto* dialog = new QFileDialog(parent->window(), title, {}, filter);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    QObject::connect(dialog, &QFileDialog::fileSelected, parent, chosen);
    return dialog;
}

} // namespace

void confirm(QWidget* parent, const QString& question, const QString& consequence, const QString& verb,
             const Action& confirmed) {
    auto* dialog = new QDialog(parent->window());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(verb);
    QObject::connect(dialog, &QDialog::accepted, parent, confirmed);
    auto* layout = new QVBoxLayout(dialog);
    layout->setContentsMargins(22, 20, 22, 18);
    layout->setSpacing(12);
    layout->addWidget(new Label(question, "figure"));
    layout->addWidget(new Label(consequence));
    layout->addWidget(across({nullptr, new Button("Cancel", [dialog] { dialog->reject(); }),
                              new Button(
                                  verb, [dialog] { dialog->accept(); }, "danger")}));
    dialog->ensurePolished();
    dialog->setFixedSize(400, layout->totalHeightForWidth(400));
    dialog->open();
}

void chooseFileToOpen(QWidget* parent, const std::vector<std::string>& types,
                      const std::function<void(const QString&)>& chosen) {
    QStringList patterns;
    for (const std::string& type : types) {
        patterns << "*." + toQt(type);
    }
    QFileDialog* dialog = fileDialog(parent, "Upload a file", "Files (" + patterns.join(u' ') + ")", chosen);
    dialog->setFileMode(QFileDialog::ExistingFile);
    dialog->open();
}

void savePng(QWidget* parent, const QString& name, const QByteArray& png,
             const std::function<void(const QString&, bool)>& ended) {
    QFileDialog* dialog =
        fileDialog(parent, "Save a picture", "PNG (*.png)", [png, ended](const QString& path) {
            QSaveFile file(path);
            const bool saved =
                file.open(QIODevice::WriteOnly) && file.write(png) == png.size() && file.commit();
            ended(saved ? "Saved " + path : "Cannot write " + path + ": " + file.errorString() + ".", !saved);
        });
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setDefaultSuffix("png");
    dialog->selectFile(name + ".png");
    dialog->open();
}

} // namespace glow
