package dev.drover.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.drover.component.model.Json;
import dev.drover.component.model.KubeObject;
import dev.drover.component.model.Problem;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.springframework.core.io.Resource;
import org.springframework.core.io.support.PathMatchingResourcePatternResolver;
import org.yaml.snakeyaml.Yaml;

/** What Drover can look after. Each has a folder under {@code routes/} and one under {@code deploy/crds/}. */
enum Capability {
    ADDONS,
    STACKS,
    CLUSTERS,
    APPLICATIONS;

    String folder() {
        return name().toLowerCase(Locale.ROOT);
    }

    List<KubeObject> crds() throws IOException {
        List<KubeObject> crds = new ArrayList<>();
        for (Resource file : new PathMatchingResourcePatternResolver()
                .getResources("classpath:deploy/crds/" + folder() + "/*.yaml")) {
            crds.add(KubeObject.of(Json.object(new Yaml().load(file.getContentAsString(UTF_8)))));
        }
        return crds;
    }

    static Capability named(String name) {
        return Stream.of(values())
                .filter(capability -> capability.folder().equals(name))
                .findFirst()
                .orElseThrow(() ->
                        new Problem("The setting drover.capabilities names \"%s\". Give it auto, or choose from: %s."
                                .formatted(
                                        name,
                                        Stream.of(values())
                                                .map(Capability::folder)
                                                .collect(joining(", ")))));
    }
}
