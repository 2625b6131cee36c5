package dev.drover.component.kube;

import java.util.Optional;

/** What a {@link Cluster} reads from and writes to. */
interface Server {

    String version();

    Optional<String> context();

    Types types();

    Api api(ResourceType type);
}
