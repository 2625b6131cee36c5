package dev.drover.routing.check;

import dev.drover.component.kube.client.KubeApiException;
import dev.drover.component.model.json.Json;
import dev.drover.component.model.object.KubeObject;
import dev.drover.routing.source.Diagnostic;
import dev.drover.routing.source.InvalidFilesException;
import dev.drover.routing.source.RouteSet;
import dev.drover.routing.source.SourceLocation;
import dev.drover.routing.source.YamlNode;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/**
 * Finds the CRD of a type in the routes' folder, or else among the built-in CRDs, or else in the cluster. Each CRD is
 * looked up when it is first needed, and only once.
 */
final class ResourceSchemas {
    /** Says where a CRD was found. */
    enum Origin {
        FOLDER,
        BUILT_IN,
        CLUSTER
    }

    /**
     * This record holds a CRD.
     *
     * @param location the line of its document, if it is in the folder
     */
    record Crd(KubeObject definition, Origin origin, Optional<SourceLocation> location) {
        String kind() {
            return definition.text("spec", "names", "kind");
        }

        /** Returns the versions that are served. Which of them Drover reads is known only to the API server. */
        List<KubeObject> versions() {
            return Json.array(definition.at("spec", "versions")).stream()
                    .map(version -> KubeObject.of(Json.object(version)))
                    .filter(version -> !version.text("served").equals("false"))
                    .toList();
        }

        private List<FieldSchema> schemas() {
            return versions().stream()
                    .map(version -> version.object("schema", "openAPIV3Schema"))
                    .map(root -> root.isEmpty()
                                    || definition
                                            .text("spec", "preserveUnknownFields")
                                            .equals("true")
                            ? FieldSchema.ANY_OBJECT
                            : new FieldSchema(root, /* isKubernetesObject= */ true))
                    .toList();
        }
    }

    private final RouteSet routes;
    private final Supplier<List<KubeObject>> builtIn;
    private final CrdSource cluster;
    private final Map<String, Optional<Crd>> crds = new HashMap<>();
    private final Map<String, List<FieldSchema>> rootSchemas = new HashMap<>();
    private final Map<String, String> readFailures = new HashMap<>();
    private Optional<String> outage = Optional.empty();

    ResourceSchemas(RouteSet routes, Supplier<List<KubeObject>> builtIn, CrdSource cluster) {
        this.routes = routes;
        this.builtIn = builtIn;
        this.cluster = cluster;
    }

    /** Returns whether a CRD could have this name. The group of a CRD has a dot, unlike "apps" or the core group. */
    static boolean mayHaveCrd(String type) {
        return type.matches("[-a-z0-9]+(\\.[-a-z0-9]+){2,}");
    }

    Optional<Crd> crd(String type) {
        return crds.computeIfAbsent(
                type,
                unused -> mayHaveCrd(type)
                        ? inFolder(type).or(() -> amongBuiltIn(type)).or(() -> inCluster(type))
                        : Optional.empty());
    }

    /** Returns the schemas that a value has in the served versions. The list is empty if no version has the value. */
    List<FieldSchema> of(ResourceField field) {
        if (field.isListOfObjects()) {
            return field.path().isEmpty() ? List.of(FieldSchema.ANY_LIST) : List.of();
        }
        List<FieldSchema> schemas = rootSchemas.computeIfAbsent(
                field.type(),
                type -> crd(type)
                        .map(Crd::schemas)
                        .filter(found -> !found.isEmpty())
                        .orElse(List.of(FieldSchema.ANY_OBJECT)));
        for (String key : field.path()) {
            schemas = schemas.stream()
                    .flatMap(schema -> schema.child(key).stream())
                    .toList();
        }
        return schemas;
    }

    /** Returns the kind of a type for a message, or the type itself if its CRD is not known. */
    String kindOf(String type) {
        return crd(type).map(Crd::kind).orElse(type.isEmpty() ? "A Kubernetes object" : type);
    }

    /** Returns a warning for each kind that a custom route reconciles and whose CRD is not known. */
    List<Diagnostic> warningsOfUnknownKinds() {
        Set<String> warned = new HashSet<>();
        return routes.routes().stream()
                .filter(route -> !route.builtIn())
                .flatMap(route -> route.from().stream())
                // Groups under k8s.io belong to Kubernetes, and most of them have no CRD.
                .filter(from -> from.scheme().equals("reconcile")
                        && mayHaveCrd(from.path())
                        && !from.path().endsWith(".k8s.io"))
                .filter(from -> crd(from.path()).isEmpty() && warned.add(from.path()))
                .map(from -> from.location()
                        .warning("The fields of %s are not checked. %s", from.path(), whyUnknown(from.path())))
                .toList();
    }

    private String whyUnknown(String type) {
        return cluster.equals(CrdSource.NONE)
                ? "Put its CRD into this folder, or run drover check --live."
                : readFailures.getOrDefault(type, "Neither this folder nor the cluster has its CRD.");
    }

    private Optional<Crd> inFolder(String type) {
        return routes.crds().stream()
                .filter(document -> document.get("metadata")
                        .filter(metadata -> metadata.text("name").equals(type))
                        .isPresent())
                .findFirst()
                .flatMap(ResourceSchemas::read);
    }

    private static Optional<Crd> read(YamlNode document) {
        try {
            return Optional.of(new Crd(
                    KubeObject.of(Json.object(document.value())), Origin.FOLDER, Optional.of(document.location())));
        } catch (InvalidFilesException unknownTag) {
            // The API server would not take this document, so it says nothing about the kind.
            return Optional.empty();
        }
    }

    private Optional<Crd> amongBuiltIn(String type) {
        return builtIn.get().stream()
                .filter(crd -> crd.name().equals(type))
                .findFirst()
                .map(crd -> new Crd(crd, Origin.BUILT_IN, Optional.empty()));
    }

    private Optional<Crd> inCluster(String type) {
        // After one request has found the API server down, further requests would only wait for their timeouts.
        if (outage.isPresent()) {
            readFailures.put(type, outage.get());
            return Optional.empty();
        }
        try {
            return cluster.find(type).map(crd -> new Crd(crd, Origin.CLUSTER, Optional.empty()));
        } catch (KubeApiException e) {
            readFailures.put(type, e.messageWithoutAdvice());
            outage = e.connectionUnusable() ? Optional.of(e.messageWithoutAdvice()) : Optional.empty();
            return Optional.empty();
        }
    }
}
