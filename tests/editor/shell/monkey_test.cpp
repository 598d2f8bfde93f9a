#include "core/base/random.h"
#include "core/model/project_file.h"
#include "core/model/property_editing.h"
#include "editor/framework/action_registry.h"
#include "editor/widgets/string_conversion.h"
#include "tests/editor/support/ui_driver.h"
#include "tests/editor/support/window_fixture.h"
#include "tests/support/test_projects.h"

#include <QAbstractButton>
#include <QAction>
#include <QApplication>
#include <QComboBox>
#include <QFile>
#include <QLineEdit>
#include <QTest>
#include <QWindow>
#include <malloc.h>

namespace warren {
namespace {

/// Sends random commands, clicks, drags and text input to the window.
class MonkeyTest : public WindowTest {
protected:
    void performRandomAction() {
        const int roll = random.nextIndex(100);
        if (roll < 30)
            triggerRandomCommand();
        else if (roll < 45)
            getDocument().revealPath(pickRandomPath());
        else if (roll < 70)
            editRandomField();
        else if (roll < 92)
            sendRandomMouseInput();
        else if (roll < 97)
            getDocument().undo();
        else
            getDocument().redo();
        QApplication::processEvents();
        QApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
        closeDialogs();
    }

    static void closeDialogs() {
        for (QWidget* dialog : {QApplication::activePopupWidget(), QApplication::activeModalWidget()})
            if (dialog)
                dialog->close();
    }

    template <class Items>
    auto pickRandom(const Items& items) {
        return items[random.nextIndex(items.size())];
    }

    void triggerRandomCommand() {
        const ActionRegistry::Entry entry = pickRandom(window->getContext().actions.getEntries());
        if (!entry.spec.id.startsWith("file.") && !entry.spec.id.startsWith("panel.") && entry.action->isVisible())
            entry.action->trigger();
    }

    PropertyPath pickRandomPath() {
        PropertyPath path;
        while (path.segments.empty() || random.nextBool(0.5)) {
            std::vector<PropertyPath> children;
            for (const FieldDescriptor& field : resolvePath(getProject(), path).type->fields) {
                const ValueRef listRef = resolvePath(getProject(), path / field.key);
                if (listRef.type->kind == TypeDescriptor::Kind::Array &&
                    listRef.type->elementType->kind == TypeDescriptor::Kind::Record &&
                    listRef.type->getCount(listRef.value) > 0)
                    children.push_back(
                        path / field.key /
                        static_cast<std::size_t>(random.nextIndex(listRef.type->getCount(listRef.value))));
            }
            if (children.empty())
                break;
            path = pickRandom(children);
        }
        return path;
    }

    void editRandomField() {
        QList<QWidget*> fields =
            getWidget<QWidget>(random.nextBool(0.9) ? "inspector" : "problems").findChildren<QWidget*>();
        fields.removeIf([](QWidget* field) {
            return !field->isVisible() || !(field->inherits("QLineEdit") || field->inherits("QAbstractButton") ||
                                            field->inherits("QComboBox"));
        });
        QWidget* field = fields.isEmpty() ? nullptr : pickRandom(fields);
        if (auto* button = qobject_cast<QAbstractButton*>(field)) {
            button->click();
        } else if (auto* box = qobject_cast<QComboBox*>(field)) {
            box->setFocus();
            if (box->count() > 0)
                Q_EMIT box->activated(random.nextIndex(box->count()));
        } else if (field) {
            enterText(*field, pickRandom(QStringList{"0", "1", "2", "3", "7", "0.5", "-1", "", "door", "<b>\"x",
                                                     "#804020", "1e400"}));
        }
    }

    void sendRandomMouseInput() {
        QWidget& area = random.nextBool(0.8) ? *window->getCurrentWorkspace() : getWidget<QWidget>("library");
        const QPoint from(random.nextIndex(area.width()), random.nextIndex(area.height()));
        const QPoint to = random.nextBool(0.5) ? from : from + QPoint(random.nextInt(-90, 90), random.nextInt(-90, 90));
        // A 3D view is a separate QWindow, so input must be sent to it directly.
        QWindow* target = window->windowHandle();
        for (QWindow* child : QApplication::allWindows())
            if (child->isExposed() && child->surfaceType() == QSurface::OpenGLSurface && child->parent() &&
                QRect(child->mapToGlobal(QPoint()), child->size()).contains(area.mapToGlobal(from)))
                target = child;
        const auto toLocal = [&](QPoint point) { return target->mapFromGlobal(area.mapToGlobal(point)); };
        if (random.nextBool(0.15))
            return QTest::mouseDClick(target, Qt::LeftButton, {}, toLocal(from));
        QTest::mousePress(target, Qt::LeftButton, {}, toLocal(from));
        QTest::mouseMove(target, toLocal(to));
        if (random.nextBool(0.1))
            triggerRandomCommand();
        QTest::mouseRelease(target, Qt::LeftButton, {}, toLocal(to));
    }

    static double getHeapMegabytes() { return static_cast<double>(mallinfo2().uordblks + mallinfo2().hblkhd) / 1e6; }

    Random random{static_cast<std::uint64_t>(qEnvironmentVariableIntValue("WARREN_MONKEY_SEED"))};
};

TEST_F(MonkeyTest, RandomActionsUndoToInitialStateWithBoundedMemory) {
    loadDocument(makePopulatedProject());
    const std::string initialJson = writeProject(getProject());
    QTimer closeTimer;
    QObject::connect(&closeTimer, &QTimer::timeout, closeDialogs);
    closeTimer.start(20);

    constexpr int roundCount = 4;
    const int actionCount = std::max(qEnvironmentVariableIntValue("WARREN_ACTIONS"), 600);
    std::vector<double> heapMegabytes;
    int undoCount = 0;
    for (int round = 0; round < roundCount; ++round) {
        for (int action = 0; action < actionCount / roundCount; ++action)
            performRandomAction();
        if (QWidget* focused = QApplication::focusWidget())
            focused->clearFocus();
        waitUntilIdle();
        for (; !getDocument().getUndoLabel().isEmpty() || getDocument().isInGesture(); ++undoCount)
            getDocument().undo();
        ASSERT_EQ(writeProject(getProject()), initialJson);
        waitUntilIdle();
        heapMegabytes.push_back(getHeapMegabytes());
    }
    std::printf("%d steps undone; heap after each quarter: %s MB\n", undoCount,
                testing::PrintToString(heapMegabytes).c_str());
    EXPECT_GT(undoCount, actionCount / 20);
    EXPECT_LT(heapMegabytes.back(), heapMegabytes[1] + 60);
}

} // namespace
} // namespace warren
