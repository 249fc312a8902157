package org.commglyph.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Map;
import org.commglyph.testing.InSandbox;

/** A test that runs the command in this process, with stores of its own. */
abstract class InCommand extends InSandbox {
    record Result(int status, String out, String err) {
        JsonObject json() {
            assertEquals(0, status, err);
            return JsonParser.parseString(out).getAsJsonObject();
        }
    }

    Result run(String... arguments) {
        return run(Map.of(), arguments);
    }

    Result run(Map<String, String> environment, String... arguments) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        return new Result(
                Main.run(sandbox.stores(), environment, new PrintWriter(out), new PrintWriter(err, true), arguments),
                out.toString(),
                err.toString());
    }

    /** Fields may be added, but these must stay. */
    static void assertHas(String expected, JsonElement actual) {
        JsonParser.parseString(expected)
                .getAsJsonObject()
                .entrySet()
                .forEach(field ->
                        assertEquals(field.getValue(), actual.getAsJsonObject().get(field.getKey()), field.getKey()));
    }
}
