package org.commglyph.ui.tests;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.commglyph.branding.Manual;
import org.eclipse.core.runtime.Platform;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Menu;
import org.eclipse.swt.widgets.Tree;
import org.eclipse.ui.IViewPart;
import org.junit.jupiter.api.Test;

class HelpTest extends InWorkbench {
    private static final Pattern LOCAL_LINK = Pattern.compile("(?:href|src)=\"([^\":#]*)[\"#]");

    @Test
    void theManualIsUnderHelpAndItsLinksLeadToItsPages() throws IOException {
        Menu help = Menus.show("Help");
        assertTrue(Stream.of(help.getItems()).anyMatch(item -> item.getText().equals("&Manual") && item.isEnabled()));
        help.notifyListeners(SWT.Hide, new Event());

        Path first = Manual.writeTo(OUT.resolve("manual"));
        assertTrue(Files.readString(first).contains("href=\"docs/install.html\""));
        assertTrue(Files.readString(first.resolveSibling("docs/install.html")).contains("<table>"));
        try (Stream<Path> files = Files.walk(first.getParent())) {
            for (Path page :
                    files.filter(file -> file.toString().endsWith(".html")).toList()) {
                for (MatchResult link :
                        LOCAL_LINK.matcher(Files.readString(page)).results().toList()) {
                    Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
                    assertTrue(Files.exists(target), page + " has " + link.group());
                }
            }
        }
    }

    @Test
    void theErrorLogIsUnderHelp() {
        Platform.getLog(HelpTest.class).info("A line for the log");
        Widgets.choose(() -> Menus.show("Help"), "Error Log");
        until(
                "the log shows",
                () -> visible(Tree.class)
                        .flatMap(tree -> Stream.of(tree.getItems()))
                        .anyMatch(row -> row.getText().equals("A line for the log")));
        screenshot("log");
        page().hideView((IViewPart) page().getActivePart());
    }
}
