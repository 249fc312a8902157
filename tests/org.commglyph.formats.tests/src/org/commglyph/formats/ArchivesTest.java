package org.commglyph.formats;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveOutputStream;
import org.commglyph.formats.io.Archives;
import org.commglyph.formats.io.Input;
import org.commglyph.testing.InSandbox;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArchivesTest extends InSandbox {
    @ParameterizedTest
    @CsvSource({"UTF-8, größe_計算, false", "UTF-8, größe_計算, true", "ISO-8859-1, größe, false"})
    void aMemberKeepsItsName(String encoding, String name, boolean statesEncoding) throws IOException {
        try (TarArchiveOutputStream tar =
                        new TarArchiveOutputStream(Files.newOutputStream(sandbox.path("tar")), encoding);
                ZipArchiveOutputStream zip = new ZipArchiveOutputStream(Files.newOutputStream(sandbox.path("zip")))) {
            tar.setAddPaxHeadersForNonAsciiNames(statesEncoding);
            tar.putArchiveEntry(new TarArchiveEntry(name));
            tar.closeArchiveEntry();
            zip.setEncoding(encoding);
            zip.setUseLanguageEncodingFlag(statesEncoding);
            zip.putArchiveEntry(new ZipArchiveEntry(name));
            zip.closeArchiveEntry();
        }
        List<String> names = new ArrayList<>();
        for (Path archive : List.of(sandbox.path("tar"), sandbox.path("zip"))) {
            try (Input input = new Input(archive)) {
                Archives.walk(input, (member, content) -> names.add(member));
            }
        }
        assertEquals(List.of(name, name), names);
    }
}
