package dev.drover.component.model;

import java.util.List;
import java.util.Map;
import org.yaml.snakeyaml.Yaml;

/** The current context of a kubeconfig that works by itself: it names no file and no program. It never prints. */
public record Kubeconfig(KubeObject cluster, KubeObject user) {
    private static final List<String> OUTSIDE_PARTS =
            List.of("exec", "auth-provider", "certificate-authority", "client-certificate", "client-key", "tokenFile");

    /**
     * Reads the text.
     *
     * @throws Problem with words that follow "the kubeconfig", and none of the text
     */
    public static Kubeconfig parse(String text) {
        if (text.isBlank()) {
            throw new Problem("is empty");
        }
        KubeObject config = load(text);
        KubeObject context = entry(config, "context", config.text("current-context"));
        KubeObject cluster = entry(config, "cluster", context.text("cluster"));
        KubeObject user = entry(config, "user", context.text("user"));
        for (String part : OUTSIDE_PARTS) {
            if (!cluster.text(part).isEmpty() || !user.text(part).isEmpty()) {
                throw new Problem(
                        "uses %s, but may name no program and no file; embed a token or a certificate, as kubectl config view --flatten does"
                                .formatted(part));
            }
        }
        if (!cluster.text("server").matches("https://[^/@\\s?#]+(/[^\\s?#]*)?")) {
            throw new Problem("has no https:// server");
        }
        if (user.text("token").isEmpty()
                && (user.text("client-certificate-data").isEmpty()
                        || user.text("client-key-data").isEmpty())) {
            throw new Problem("has neither a token nor a client certificate with its key");
        }
        return new Kubeconfig(cluster, user);
    }

    public String server() {
        return cluster.text("server");
    }

    private static KubeObject load(String text) {
        try {
            if (new Yaml().load(text) instanceof Map<?, ?> tree) {
                return KubeObject.of(Json.object(tree));
            }
        } catch (RuntimeException e) {
            // The parser's message quotes the text, so it is not passed on.
            throw new Problem("is not YAML");
        }
        throw new Problem("is not a YAML object; give it as plain text, not in base64");
    }

    /** With no name, the only entry will do. */
    private static KubeObject entry(KubeObject config, String kind, String name) {
        List<KubeObject> entries = Json.array(config.at(kind + "s")).stream()
                .map(entry -> KubeObject.of(Json.object(entry)))
                .filter(entry -> name.isEmpty() || entry.text("name").equals(name))
                .toList();
        if (entries.size() != 1) {
            throw new Problem("does not name one current " + kind);
        }
        return KubeObject.of(entries.get(0).object(kind));
    }

    @Override
    public String toString() {
        return "Kubeconfig[hidden]";
    }
}
