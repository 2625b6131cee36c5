package dev.drover.app.settings;

import static java.util.stream.Collectors.joining;

import dev.drover.component.model.Json;
import dev.drover.component.model.KubeObject;
import dev.drover.component.model.Problem;
import dev.drover.routing.source.RouteFolder;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.yaml.snakeyaml.Yaml;

/** What Drover can look after. Each has a folder under {@code routes/} and one under {@code deploy/crds/}. */
public enum Capability {
    ADDONS("hotplug.kubecube.io"),
    STACKS("service-operator.aws"),
    CLUSTERS("ecs.yun.com"),
    APPLICATIONS("cma.sds.samsung.com"),
    ETCD("etcd.database.coreos.com");

    private final String group;

    Capability(String group) {
        this.group = group;
    }

    /** The API group of its kinds. */
    public String group() {
        return group;
    }

    public String folder() {
        return name().toLowerCase(Locale.ROOT);
    }

    public List<KubeObject> crds() {
        return RouteFolder.inJar("deploy/crds/" + folder()).stream()
                .map(file -> KubeObject.of(Json.object(new Yaml().load(file.text()))))
                .toList();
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
