package dev.drover.routing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.apache.camel.impl.DefaultCamelContext;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RouteLoaderTest {
    private static final String ROUTE = """
            - route:
                id: greet
                from:
                  uri: direct:greet
                  steps:
                    - setBody: {constant: grüß}
            """;

    @TempDir
    Path folder;

    private final DefaultCamelContext camel = new DefaultCamelContext();

    @AfterEach
    void stop() {
        camel.stop();
    }

    @Test
    void aFileSavedOnWindowsLoadsLikeAnyOther() throws IOException {
        Files.writeString(folder.resolve("a.camel.yml"), "\uFEFF" + ROUTE.replace("\n", "\r\n"));

        assertThat(greeting()).isEqualTo("grüß");
    }

    @Test
    void aMountedConfigMapLoadsOnce() throws IOException {
        Path data = Files.createDirectory(folder.resolve("..data"));
        Files.createSymbolicLink(
                folder.resolve("a.camel.yaml"), Files.writeString(data.resolve("a.camel.yaml"), ROUTE));

        assertThat(greeting()).isEqualTo("grüß");
    }

    @Test
    void oneIdInTwoFilesIsRefused() throws IOException {
        Files.writeString(folder.resolve("a.camel.yaml"), ROUTE);
        Files.writeString(folder.resolve("b.camel.yaml"), ROUTE);

        assertThatThrownBy(this::greeting)
                .hasMessageContainingAll("Route greet is in both", "a.camel.yaml", "b.camel.yaml");
    }

    @Test
    void aMistakeNamesItsFile() throws IOException {
        Files.writeString(folder.resolve("a.camel.yaml"), ROUTE.replace("setBody", "setBdoy"));

        assertThatThrownBy(this::greeting).hasMessageContainingAll("a.camel.yaml", "setBdoy");
    }

    @Test
    void aRouteOnAMisspeltHookIsRefused() throws IOException {
        Files.writeString(folder.resolve("a.camel.yaml"), ROUTE.replace("direct:greet", "hook:before-addon-delete"));

        assertThatThrownBy(() -> new RouteLoader(camel).load(List.of("addons"), Optional.of(folder)))
                .hasMessageContainingAll("hook:before-addon-delete, which no route calls", "before-addon-uninstall");
    }

    private String greeting() {
        new RouteLoader(camel).load(List.of(), Optional.of(folder));
        camel.start();
        return camel.createProducerTemplate().requestBody("direct:greet", "", String.class);
    }
}
