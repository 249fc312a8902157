package org.commglyph.chart;

import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.commglyph.analysis.filter.Filter;
import org.commglyph.analysis.filter.Wildcards;
import org.commglyph.chart.scene.Frame;
import org.commglyph.chart.scene.Item;
import org.commglyph.display.draw.Key;
import org.commglyph.display.draw.Shape;
import org.commglyph.explore.Details;
import org.commglyph.explore.Explorer;
import org.commglyph.explore.Navigator;
import org.commglyph.testing.InSandbox;
import org.commglyph.testing.Mpi;
import org.commglyph.testing.Sandbox;
import org.commglyph.trace.text.Numbers;
import org.commglyph.trace.work.Progress;

/** A test that explores a made-up run, as a view does. */
abstract class Scenes extends InSandbox {
    Explorer explorer;
    Navigator navigator;

    void explore(Sandbox.Events events) throws IOException {
        explorer = new Explorer(new Chart(sandbox.analyse(sandbox.build(events))));
        navigator = new Navigator(explorer);
    }

    /** Steps 0 and 1 of each turn are a ring +1 with tag 10, steps 2 and 3 rings +3 in groups of 8 with tag 20. */
    static Mpi rings(int ranks, int turns) {
        Mpi program = new Mpi(ranks);
        IntStream.range(0, turns)
                .forEach(turn -> program.within("rotate", 1, () -> program.phase(1, ranks, true, 10))
                        .phase(3, 8, true, 20));
        return program;
    }

    static Filter filter(String ranks, String functions, String tags) {
        return new Filter(
                Numbers.parse(ranks),
                new Wildcards(functions),
                Set.of(),
                Wildcards.ALL,
                Numbers.parse(tags),
                Numbers.ALL);
    }

    Picture draw() {
        return explorer.chart().draw(Frame.of(explorer.viewport(), 1000, 600), explorer.look(), Progress.NONE);
    }

    static List<String> texts(Picture picture) {
        return picture.shapes().stream()
                .filter(Shape.Text.class::isInstance)
                .map(shape -> ((Shape.Text) shape).text())
                .toList();
    }

    static int pixel(Picture picture, double position, double row) {
        Shape.Bitmap bitmap = (Shape.Bitmap) picture.shapes().get(1);
        int x = (int) ((picture.frame().x(position) - bitmap.x()) * bitmap.density());
        int y = (int) ((picture.frame().y(row) - bitmap.y()) * bitmap.density());
        return bitmap.pixels()[y * bitmap.width() * bitmap.density() + x];
    }

    /** The name of the colour at a place. */
    static String keyAt(Picture picture, double position, double row) {
        return picture.keys().stream()
                .filter(key -> key.colour() == pixel(picture, position, row))
                .map(Key::name)
                .findFirst()
                .orElse("");
    }

    Item click(double position, double row) {
        Picture picture = draw();
        Item item = new Probe(
                        explorer.chart(),
                        picture,
                        picture.frame().x(position),
                        picture.frame().y(row))
                .item()
                .orElseThrow();
        explorer.show(item);
        return item;
    }

    /** Of the selection: the values of the first properties with these names. */
    List<String> details(String... names) {
        List<Details.Property> all =
                new Details(explorer.chart(), explorer.item().orElseThrow()).properties();
        return Stream.of(names)
                .map(name -> all.stream()
                        .filter(each -> each.name().equals(name))
                        .map(Details.Property::value)
                        .findFirst()
                        .orElse(""))
                .toList();
    }
}
