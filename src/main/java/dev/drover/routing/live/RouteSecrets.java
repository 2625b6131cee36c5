package dev.drover.routing.live;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.drover.component.kube.cache.KubeCluster;
import dev.drover.component.kube.client.ResourceApi;
import dev.drover.component.kube.client.ResourceType;
import dev.drover.component.model.DroverException;
import dev.drover.component.model.json.SecretRedactor;
import dev.drover.component.model.object.KubeObject;
import dev.drover.routing.HttpCall;
import dev.drover.routing.SecretFunction;
import dev.drover.routing.source.Diagnostic;
import dev.drover.routing.source.InvalidFilesException;
import dev.drover.routing.source.Placeholder;
import dev.drover.routing.source.RouteSet;
import dev.drover.routing.source.SpellingSuggestions;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Reads the values of <code>{{secret:NAME/KEY}}</code> placeholders from Secrets in Drover's own namespace. */
public final class RouteSecrets {

    private final ResourceApi api;
    private final String namespace;
    private final Set<String> everRead = new HashSet<>();
    private volatile Map<String, String> activeValues = Map.of();
    private volatile SecretRedactor redactor = SecretRedactor.NONE;

    public RouteSecrets(KubeCluster cluster, String namespace) {
        this.api = cluster.api(ResourceType.SECRETS);
        this.namespace = namespace;
    }

    /**
     * Returns a redactor for every value that has ever been read, because a credential that has been replaced in its
     * Secret may still be valid, and must stay masked.
     */
    public SecretRedactor redactor() {
        return redactor;
    }

    /**
     * Reads the Secret values referenced by a set of routes, and returns them by {@code NAME/KEY}.
     *
     * @throws InvalidFilesException with an error for each value that is missing or cannot be read
     */
    Map<String, String> read(RouteSet routes) {
        Map<String, Optional<KubeObject>> secrets = new HashMap<>();
        Map<String, String> values = new HashMap<>();
        List<Diagnostic> errors = new ArrayList<>();
        for (Placeholder placeholder : routes.elements().stream()
                .filter(element -> !element.builtIn())
                .flatMap(element -> Placeholder.in(element).stream())
                .toList()) {
            try {
                placeholder.secret().ifPresent(reference -> values.put(reference, text(reference, secrets)));
            } catch (DroverException e) {
                errors.add(placeholder.location().error("%s", DroverException.describe(e)));
            }
        }
        addToRedactor(values.values());
        if (!errors.isEmpty()) {
            throw new InvalidFilesException(errors);
        }
        return Map.copyOf(values);
    }

    /**
     * Reads one value, given as {@code NAME/KEY}.
     *
     * @throws DroverException if the value is missing or cannot be read
     */
    public String read(String reference) {
        String value = text(reference, new HashMap<>());
        addToRedactor(List.of(value));
        return value;
    }

    void use(Map<String, String> values) {
        activeValues = values;
    }

    SecretFunction function() {
        return new SecretFunction(reference -> Optional.ofNullable(activeValues.get(reference))
                .orElseThrow(() -> new DroverException("No route file names the Secret " + reference + ".")));
    }

    private String text(String reference, Map<String, Optional<KubeObject>> secrets) {
        String[] parts = reference.split("/", 2);
        KubeObject secret = secrets.computeIfAbsent(
                        parts[0], name -> api.get(api.type().ref(namespace, name)))
                .orElseThrow(() -> new DroverException(
                        "There is no Secret %s in the namespace %s.".formatted(parts[0], namespace)));
        Set<String> keys = secret.object("data").keySet();
        if (!keys.contains(parts[1])) {
            throw new DroverException(
                    "%s has no key %s. %s".formatted(secret, parts[1], SpellingSuggestions.hint(parts[1], keys)));
        }
        // kubectl create secret --from-file keeps the file's last line break, which is not part of the value.
        return secret.secretText(parts[1]).replaceFirst("\r?\n$", "");
    }

    /** Has these values masked from now on. */
    public synchronized void addToRedactor(Collection<String> values) {
        if (everRead.addAll(values)) {
            // A value that is used in an endpoint's URI can also appear URL-encoded. If it is a whole URL, messages
            // show it without its query, and its path may be the secret.
            redactor = SecretRedactor.NONE.and(everRead.stream()
                    .flatMap(text -> Stream.of(
                            text,
                            URLEncoder.encode(text, UTF_8),
                            text.contains("://") ? HttpCall.withoutCredentials(text) : text)));
        }
    }
}
