package org.commglyph.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.GsonBuilder;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.commglyph.trace.text.Json;
import org.junit.jupiter.api.Test;

class JsonTest {
    @Test
    void printsEachItemBeforeItMakesTheNext() {
        StringWriter printed = new StringWriter();
        Json.Fields json = Json.object();
        json.add(
                "rows",
                Json.array(
                        3,
                        row -> Json.array(3, column -> {
                            int cell = 3 * row + column;
                            assertTrue(
                                    cell == 0 || printed.toString().contains("cell " + (cell - 1)), "before " + cell);
                            return Json.of("cell " + cell);
                        })));
        CommonJson.print(json, new PrintWriter(printed));
        assertTrue(printed.toString().contains("cell 8"));
    }

    @Test
    void printsWhatWasKeptAsGsonDoes() throws IOException {
        String kept = """
                {"a":[1,-2.5E-7,9007199254740993,null,true,"<ü>\\n",[],{}],"b":{"a":{"b":"1"}},"c":null}""";
        StringWriter printed = new StringWriter();
        CommonJson.print(Json.parse(kept.getBytes(StandardCharsets.UTF_8)), new PrintWriter(printed));
        assertEquals(
                new GsonBuilder().setPrettyPrinting().serializeNulls().create().toJson(JsonParser.parseString(kept)),
                printed.toString().strip());
    }

    @Test
    void hasNullForANumberThatIsNotFinite() throws IOException {
        Json json = Json.array(List.of(Double.NaN, Double.NEGATIVE_INFINITY, 1.5), Json::of);
        assertEquals("[null,null,1.5]", new String(json.toBytes(), StandardCharsets.UTF_8));
    }
}
