package dev.drover.component.model.connection;

import dev.drover.component.model.DroverException;
import dev.drover.component.model.json.Json;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.object.ObjectNames;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;

/**
 * This record holds the current context of a self-contained kubeconfig, which refers to no file and no program. Its
 * {@code toString} hides the content.
 *
 * @param namespace the context's namespace, or "" if it has none
 */
public record Kubeconfig(KubeObject cluster, KubeObject user, String namespace) {
    public static final String MINIMAL_CONTEXT = "it";

    private static final List<String> EXTERNAL_FIELDS =
            List.of("exec", "auth-provider", "certificate-authority", "client-certificate", "client-key", "tokenFile");
    private static final List<String> CREDENTIAL_FIELDS =
            List.of("token", "client-key-data", "password", "auth-provider");

    /**
     * Parses the text of a kubeconfig.
     *
     * @throws DroverException with a message that completes a sentence beginning "the kubeconfig", and that quotes none
     *     of the text
     */
    public static Kubeconfig parse(String text) {
        if (text.isBlank()) {
            throw new DroverException("is empty");
        }
        KubeObject config = load(text);
        KubeObject context = entry(config, "context", config.text("current-context"));
        KubeObject cluster = entry(config, "cluster", context.text("cluster"));
        KubeObject user = entry(config, "user", context.text("user"));
        for (String part : EXTERNAL_FIELDS) {
            if (!cluster.text(part).isEmpty() || !user.text(part).isEmpty()) {
                throw new DroverException(
                        "uses %s, but may name no program and no file; embed a token or a certificate, as kubectl config view --flatten does"
                                .formatted(part));
            }
        }
        // Accept https://HOST with an optional port and path, but with no user, query or fragment.
        if (!cluster.text("server").matches("https://[^/@\\s?#]+(/[^\\s?#]*)?")) {
            throw new DroverException("has no https:// server");
        }
        if (user.text("token").isEmpty()
                && (user.text("client-certificate-data").isEmpty()
                        || user.text("client-key-data").isEmpty())) {
            throw new DroverException("has neither a token nor a client certificate with its key");
        }
        return new Kubeconfig(
                cluster, user, ObjectNames.isLabel(context.text("namespace")) ? context.text("namespace") : "");
    }

    /**
     * Converts the value that a route gives as the option {@code cluster}: a {@code Kubeconfig}, a Secret with the key
     * {@code kubeconfig}, or the text of a kubeconfig.
     */
    public static Kubeconfig from(Object given) {
        if (given instanceof Kubeconfig kubeconfig) {
            return kubeconfig;
        }
        try {
            return parseUsable(
                    given instanceof Map
                            ? KubeObject.of(Json.object(given)).secretText("kubeconfig")
                            : given.toString());
        } catch (DroverException e) {
            throw new DroverException("The kubeconfig in the option cluster %s.".formatted(e.getMessage()));
        }
    }

    /** Parses the text as {@link #parse} does, and also refuses a kubeconfig that Drover will not connect with. */
    public static Kubeconfig parseUsable(String text) {
        Kubeconfig kubeconfig = parse(text);
        kubeconfig.unsupportedReason().ifPresent(reason -> {
            throw new DroverException(reason);
        });
        return kubeconfig;
    }

    /**
     * Returns whether a text is a kubeconfig that contains a credential, even a credential that Drover would not use.
     */
    static boolean hasCredential(String text) {
        if (!text.contains("clusters") || !text.contains("users")) {
            return false;
        }
        try {
            KubeObject config = load(text);
            return entries(config, "cluster").anyMatch(cluster -> cluster.at("server") != null)
                    && entries(config, "user")
                            .anyMatch(user -> CREDENTIAL_FIELDS.stream().anyMatch(user::containsKey));
        } catch (DroverException unreadable) {
            // kubectl accepts YAML aliases, which this parser refuses, so the text may still be a working kubeconfig.
            // Judge it by its keywords.
            return text.contains("current-context")
                    && CREDENTIAL_FIELDS.stream().anyMatch(text::contains);
        }
    }

    private static Stream<KubeObject> entries(KubeObject config, String kind) {
        return Json.array(config.at(kind + "s")).stream()
                .map(entry -> KubeObject.of(Json.object(Json.object(entry).get(kind))));
    }

    /** Returns why Drover will not connect with this kubeconfig, or empty if it will. */
    public Optional<String> unsupportedReason() {
        // The value is compared as text, so that a quoted "true" is refused as well.
        if (cluster.text("insecure-skip-tls-verify").equals("true")) {
            return Optional.of("has insecure-skip-tls-verify; give it certificate-authority-data in place of that");
        }
        if (!tlsServerName().isEmpty()
                && !ObjectNames.isSubdomain(tlsServerName().toLowerCase(Locale.ROOT))) {
            return Optional.of("has a tls-server-name that is not a host's name");
        }
        if (!cluster.text("proxy-url").isEmpty()) {
            return Optional.of("has a proxy-url, which is not supported");
        }
        return Optional.empty();
    }

    /**
     * Returns the text of a kubeconfig that has only the server, its TLS name, its CA and the credentials. Its one cluster, user and
     * context are all named {@link #MINIMAL_CONTEXT}.
     */
    public String minimalText() {
        return Json.text(Map.of(
                "clusters",
                        List.of(Map.of(
                                "name",
                                MINIMAL_CONTEXT,
                                "cluster",
                                selectFields(cluster, "server", "certificate-authority-data", "tls-server-name"))),
                "users",
                        List.of(Map.of(
                                "name",
                                MINIMAL_CONTEXT,
                                "user",
                                selectFields(user, "token", "client-certificate-data", "client-key-data"))),
                "contexts",
                        List.of(Map.of(
                                "name",
                                MINIMAL_CONTEXT,
                                "context",
                                Map.of("cluster", MINIMAL_CONTEXT, "user", MINIMAL_CONTEXT))),
                "current-context", MINIMAL_CONTEXT));
    }

    private static Map<String, String> selectFields(KubeObject entry, String... fields) {
        return Stream.of(fields)
                .filter(field -> !entry.text(field).isEmpty())
                .collect(Collectors.toMap(field -> field, entry::text));
    }

    /** Returns the name that the server's certificate must have, or "" if that is the server's own. */
    public String tlsServerName() {
        return cluster.text("tls-server-name");
    }

    public String server() {
        return cluster.text("server");
    }

    private static KubeObject load(String text) {
        try {
            // YAML aliases are refused, because a few nested aliases expand to more than any heap holds.
            LoaderOptions noAliases = new LoaderOptions();
            noAliases.setMaxAliasesForCollections(0);
            if (new Yaml(noAliases).load(text) instanceof Map<?, ?> tree) {
                return KubeObject.of(Json.object(tree));
            }
        } catch (RuntimeException e) {
            // The parser's message quotes the text, so it is not passed on.
            throw new DroverException("is not YAML, or uses aliases");
        }
        throw new DroverException("is not a YAML object; give it as plain text, not in base64");
    }

    /** Finds the entry with the given name. If the name is empty, the kubeconfig must have exactly one entry. */
    private static KubeObject entry(KubeObject config, String kind, String name) {
        List<KubeObject> entries = Json.array(config.at(kind + "s")).stream()
                .map(entry -> KubeObject.of(Json.object(entry)))
                .filter(entry -> name.isEmpty() || entry.text("name").equals(name))
                .toList();
        if (entries.size() != 1) {
            throw new DroverException("does not name one current " + kind);
        }
        return KubeObject.of(entries.get(0).object(kind));
    }

    @Override
    public String toString() {
        return "Kubeconfig[hidden]";
    }
}
