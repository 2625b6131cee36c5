package dev.drover.component.helm.chart;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Map;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;

/** Builds chart archives in memory. */
final class TestArchives {

    private TestArchives() {}

    static byte[] chart(String name, String version) throws IOException {
        return of(Map.of(name + "/Chart.yaml", chartYaml(name, version)));
    }

    static byte[] chartYaml(String name, String version) {
        return "name: %s\nversion: %s\n".formatted(name, version).getBytes(UTF_8);
    }

    static byte[] of(Map<String, byte[]> files) throws IOException {
        ByteArrayOutputStream archive = new ByteArrayOutputStream();
        try (TarArchiveOutputStream tar = new TarArchiveOutputStream(new GZIPOutputStream(archive))) {
            for (Map.Entry<String, byte[]> file : files.entrySet()) {
                TarArchiveEntry entry = new TarArchiveEntry(file.getKey());
                entry.setSize(file.getValue().length);
                tar.putArchiveEntry(entry);
                tar.write(file.getValue());
                tar.closeArchiveEntry();
            }
        }
        return archive.toByteArray();
    }
}
