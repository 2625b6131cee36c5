package dev.drover.capability.etcd;

import dev.drover.component.model.json.Digest;
import dev.drover.component.model.json.Json;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.object.ObjectNames;
import dev.drover.component.model.object.ObjectRef;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Reads and validates the spec of an EtcdCluster, and fills in the defaults. Every method can be called on an invalid
 * spec too.
 */
record EtcdSpec(KubeObject resource, EtcdDefaults defaults) {
    static final int PEER_PORT = 2380;

    private static final String METRICS_URLS = "ETCD_LISTEN_METRICS_URLS";

    private static final Pattern HTTP_ON_ANY_ADDRESS = Pattern.compile("http://(?:0\\.0\\.0\\.0|\\[::]):(\\d{1,5})");
    private static final int MAX_SIZE = 7;
    private static final int NAME_SUFFIX_LENGTH = 10;
    private static final int MAX_NAME_LENGTH = ObjectNames.MAX_LABEL - NAME_SUFFIX_LENGTH - 1;
    /** Matches the variables that would override a member's identity, data folder, URLs or TLS, which Drover sets. */
    private static final Pattern RESERVED_ENV = Pattern.compile(
            "ETCD_(NAME|DATA_DIR|WAL_DIR|CONFIG_FILE|DISCOVERY.*|FORCE_NEW_CLUSTER|INITIAL_(CLUSTER.*|ADVERTISE_PEER_URLS)|(LISTEN_(PEER|CLIENT)|ADVERTISE_CLIENT)_URLS"
                    + "|(PEER_)?(CERT_FILE|KEY_FILE|TRUSTED_CA_FILE|CLIENT_CERT_AUTH))");

    /** Reads a spec without the cluster's Pods and volumes. The default version is then the one in the status. */
    EtcdSpec(KubeObject resource) {
        this(
                resource,
                resource.text("status", "currentVersion").isEmpty()
                        ? EtcdDefaults.OF_NEW_CLUSTER
                        : new EtcdDefaults(
                                resource.text("status", "currentVersion"),
                                /* restricted= */ false,
                                /* maintained= */ false));
    }

    int size() {
        return resource.at("spec", "size") instanceof Integer size ? size : 0;
    }

    String version() {
        return textOrDefault(defaults.version(), "spec", "version").replaceFirst("^v", "");
    }

    String image(String version) {
        return repository() + ":v" + version;
    }

    boolean paused() {
        return Boolean.TRUE.equals(resource.at("spec", "paused"));
    }

    /** Returns whether the cluster compacts, has a quota that fits its volumes, and is defragmented. */
    boolean maintained() {
        return resource.at("spec", "maintenance") instanceof Boolean stated ? stated : defaults.maintained();
    }

    /** Returns whether {@code spec.pod.etcdEnv} has a variable whose name begins with the prefix. */
    boolean setsEnv(String prefix) {
        return Json.array(pod().get("etcdEnv")).stream()
                .anyMatch(variable ->
                        String.valueOf(Json.object(variable).get("name")).startsWith(prefix));
    }

    /** Returns whether the kubelet probes a member of this version over HTTP. */
    boolean probesOverHttp(String version) {
        return EtcdVersion.servesHealthChecks(version) && metricsPort().isPresent();
    }

    /**
     * Returns the port on which the members serve metrics and health checks over plain HTTP. The result is empty if
     * {@code spec.pod.etcdEnv} gives them no such port that the kubelet can reach.
     */
    Optional<Integer> metricsPort() {
        String urls = Json.array(pod().get("etcdEnv")).stream()
                .map(variable -> KubeObject.of(Json.object(variable)))
                .filter(variable -> variable.text("name").equals(METRICS_URLS))
                .map(variable -> variable.text("value"))
                .reduce("http://0.0.0.0:2381", (earlier, later) -> later);
        return HTTP_ON_ANY_ADDRESS
                .matcher(urls)
                .results()
                .map(url -> Integer.valueOf(url.group(1)))
                .findFirst();
    }

    Optional<NamedSecret> authSecret() {
        return NamedSecret.login(resource);
    }

    KubeObject pod() {
        return KubeObject.of(resource.object("spec", "pod"));
    }

    String busyboxImage() {
        return textOrDefault("docker.io/library/busybox:1.28.0-glibc", "spec", "pod", "busyboxImage");
    }

    /** Returns {@code spec.pod.persistentVolumeClaimSpec}, which is empty if the spec has no claim. */
    Map<String, Object> claimSpec() {
        return pod().object("persistentVolumeClaimSpec");
    }

    /** Returns whether the user has chosen to run the members without volumes. */
    boolean ephemeral() {
        return Boolean.TRUE.equals(pod().get("ephemeral"));
    }

    boolean specifiesStorage() {
        return ephemeral() || !claimSpec().isEmpty();
    }

    boolean uses(TlsSecret secret) {
        return !secret.nameIn(resource).isEmpty();
    }

    Optional<NamedSecret> secret(TlsSecret secret) {
        return uses(secret)
                ? Optional.of(NamedSecret.of(resource, secret.nameIn(resource), secret.keys()))
                : Optional.empty();
    }

    Stream<NamedSecret> secrets() {
        return Stream.concat(tlsSecrets(), authSecret().stream());
    }

    /** Returns every Secret and ConfigMap that a member can read or is sent, each with the spec field that names it. */
    Map<ObjectRef, String> podInputs() {
        Map<ObjectRef, String> fields = new LinkedHashMap<>();
        tlsSecrets().forEach(secret -> fields.put(secret.ref(), "spec.TLS"));
        authSecret().ifPresent(secret -> fields.put(secret.ref(), "spec.authSecret"));
        for (Object variable : Json.array(pod().get("etcdEnv"))) {
            KubeObject source = KubeObject.of(Json.object(Json.object(variable).get("valueFrom")));
            fields.put(
                    new ObjectRef("secrets", resource.namespace(), source.text("secretKeyRef", "name")),
                    "spec.pod.etcdEnv");
            fields.put(
                    new ObjectRef("configmaps", resource.namespace(), source.text("configMapKeyRef", "name")),
                    "spec.pod.etcdEnv");
        }
        fields.keySet().removeIf(ref -> !ObjectNames.isSubdomain(ref.name()));
        return fields;
    }

    /** Describes which connections use TLS. The text is stored and compared, so it must not change. */
    String tls() {
        return uses(TlsSecret.PEER)
                ? uses(TlsSecret.SERVER) ? "peers and clients" : "peers"
                : uses(TlsSecret.SERVER) ? "clients" : "none";
    }

    /**
     * Returns the name of the member with this serial number. Names are stored, so their derivation must not change.
     */
    String memberName(int serial) {
        return resource.name() + "-" + Digest.shortHex(NAME_SUFFIX_LENGTH, resource.uid(), serial);
    }

    String host(String member) {
        return "%s.%s.%s.svc%s".formatted(member, resource.name(), resource.namespace(), pod().text("ClusterDomain"));
    }

    String peerUrl(String member) {
        return "%s://%s:%d".formatted(scheme(TlsSecret.PEER), host(member), PEER_PORT);
    }

    /** Returns whether a peer URL belongs to a Pod of this cluster, in any DNS domain. */
    boolean ownsPeerUrl(String peerUrl) {
        String cluster = Pattern.quote(resource.name());
        // The form is SCHEME://CLUSTER-SUFFIX.CLUSTER.NAMESPACE.svc[.DOMAIN]:PORT.
        return peerUrl.matches("https?://%s-[-a-z0-9]+\\.%s\\.%s\\.svc[-.a-z0-9]*:%d"
                .formatted(cluster, cluster, resource.namespace(), PEER_PORT));
    }

    String scheme(TlsSecret secret) {
        return uses(secret) ? "https" : "http";
    }

    /** Returns a digest of all the spec fields that go into a Pod. */
    String podDigest() {
        return Digest.of(image(version()), pod(), resource.object("spec", "TLS"));
    }

    /** Returns the first error in the spec, or empty if the spec is valid. */
    Optional<String> validationError() {
        return Stream.of(
                        errorUnless(
                                resource.name().matches("[a-z]([-a-z0-9]*[a-z0-9])?")
                                        && resource.name().length() <= MAX_NAME_LENGTH,
                                "the name must begin with a letter, and have no dot and at most %d characters"
                                        .formatted(MAX_NAME_LENGTH)),
                        errorUnless(size() >= 1 && size() <= MAX_SIZE, "spec.size must be from 1 to " + MAX_SIZE),
                        errorUnless(
                                EtcdVersion.atLeastMinor(1, version()),
                                "spec.version is \"%s\". Give it one from 3.1.0 on, such as 3.5.33."
                                        .formatted(version())),
                        errorUnless(
                                // A colon is allowed only before a registry's port, which a slash must follow.
                                repository().matches("[-\\w.]+(:\\d+(?=/))?(/[-\\w.]+)*"),
                                "spec.repository must be an image's name with no tag"),
                        errorUnless(
                                pod().text("ClusterDomain").matches("(\\.[a-z0-9][-a-z0-9]*)*"),
                                "spec.pod.ClusterDomain must begin with a dot, as in .cluster.local"),
                        errorUnless(
                                !pod().text("DNSTimeoutInSecond").startsWith("-"),
                                "spec.pod.DNSTimeoutInSecond must be 0 or more"),
                        errorUnless(
                                !ephemeral() || claimSpec().isEmpty(),
                                "spec.pod has both ephemeral and persistentVolumeClaimSpec. Remove one of them."),
                        errorUnless(
                                uses(TlsSecret.SERVER) == uses(TlsSecret.OPERATOR),
                                "in spec.TLS.static, member.serverSecret and operatorSecret come together"),
                        pod().object("labels").keySet().stream()
                                .filter(label -> label.matches("app|etcd_.*|drover\\.dev/uid"))
                                .map("spec.pod.labels has %s, which Drover sets"::formatted),
                        Json.array(pod().get("etcdEnv")).stream()
                                .map(variable ->
                                        String.valueOf(Json.object(variable).get("name")))
                                .filter(RESERVED_ENV.asMatchPredicate())
                                .map("spec.pod.etcdEnv has %s, which would undo Drover's own settings"::formatted),
                        Stream.of("backup", "restore", "selfHosted")
                                .filter(field -> resource.at("spec", field) != null)
                                .map(
                                        "spec.%s is not supported. Remove it; EtcdBackup and EtcdRestore keep and bring back data."
                                                ::formatted))
                .flatMap(errors -> errors)
                .findFirst();
    }

    private Stream<NamedSecret> tlsSecrets() {
        return Stream.of(TlsSecret.values()).flatMap(secret -> secret(secret).stream());
    }

    private String repository() {
        return textOrDefault(textOrDefault("quay.io/coreos/etcd", "spec", "baseImage"), "spec", "repository");
    }

    private String textOrDefault(String otherwise, String... path) {
        return resource.text(path).isEmpty() ? otherwise : resource.text(path);
    }

    private static Stream<String> errorUnless(boolean valid, String error) {
        return valid ? Stream.empty() : Stream.of(error);
    }
}
