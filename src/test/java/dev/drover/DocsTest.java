package dev.drover;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.addons.AddonState;
import dev.drover.sandbox.Tools;
import dev.drover.stacks.StepState;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The public names in the routes and the code are the ones that the manual gives. */
class DocsTest {

    @Test
    void theManualNamesEveryStateRouteAndHook() throws IOException {
        String routes = read("routes/addons") + read("routes/stacks");
        Stream<String> states = Stream.of(AddonState.values()).map(AddonState::name);
        Stream<String> names = Pattern.compile("(?:    id: |hook:)([a-z0-9-]+)")
                .matcher(routes)
                .results()
                .map(match -> match.group(1));

        assertThat(read("docs"))
                .contains(Stream.concat(states, names)
                        .map(name -> "`" + name + "`")
                        .toList());
    }

    @Test
    void routesCompareOnlyWithStatesThatExist() throws IOException {
        Stream<String> compared = Pattern.compile("variable\\.state} == '(\\w+)'")
                .matcher(read("routes/addons"))
                .results()
                .map(match -> match.group(1));

        assertThat(compared.distinct())
                .containsExactlyInAnyOrderElementsOf(
                        Stream.of(AddonState.values()).map(AddonState::name).toList());
    }

    @Test
    void stackRoutesCompareOnlyWithStatesThatExist() throws IOException {
        Stream<String> compared = Pattern.compile("variable\\.(?:state|step\\.is)} == '(\\w+)'")
                .matcher(read("routes/stacks"))
                .results()
                .map(match -> match.group(1));

        assertThat(compared)
                .isNotEmpty()
                .isSubsetOf(Stream.of(StepState.values()).map(StepState::name).toList());
    }

    private static String read(String folder) throws IOException {
        StringBuilder text = new StringBuilder();
        try (Stream<Path> files = Files.list(Tools.project(folder))) {
            for (Path file : files.toList()) {
                text.append(Files.readString(file));
            }
        }
        return text.toString();
    }
}
