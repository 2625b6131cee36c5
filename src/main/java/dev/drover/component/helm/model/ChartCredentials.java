package dev.drover.component.helm.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.drover.component.model.DroverException;
import dev.drover.component.model.data.DataField;
import dev.drover.component.model.data.FoundObjects;
import dev.drover.component.model.json.Json;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.object.ObjectRef;
import java.io.IOException;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.UnaryOperator;

/** This record holds the credentials for a chart's repository, from a Secret. A field that is not given is "". */
public record ChartCredentials(
        @DataField("The user's name.") String username,
        @DataField("The password.") String password,

        @DataField("The certificate of the server's authority, as PEM.")
        String ca,

        @DataField("The client's certificate, as PEM.") String certificate,
        @DataField("The client's key, as PEM.") String key,
        @DataField("A Docker config with logins, as JSON.") String dockerConfig) {
    public static final ChartCredentials NONE = new ChartCredentials("", "", "", "", "", "");

    /** The name under which {@link #files} lists a repository. */
    public static final String ALIAS = "source";

    public static final String REPOSITORIES = "repositories.yaml";
    public static final String REGISTRY = "registry.json";

    /** Docker Hub has several names. Helm looks for its login under the last of these. */
    public static final List<String> DOCKER_HUB =
            List.of("registry-1.docker.io", "docker.io", "index.docker.io", "https://index.docker.io/v1/");

    /**
     * Reads the credentials from a Secret.
     *
     * @param field the field that names the Secret, for error messages
     * @throws DroverException if the Secret is missing, or lacks the keys that credentials need
     */
    public static ChartCredentials of(String field, ObjectRef ref, FoundObjects found) {
        KubeObject secret =
                found.get(ref).orElseThrow(() -> new DroverException("%s %s does not exist".formatted(field, ref)));
        UnaryOperator<String> key = name -> ValuesSource.text(secret, name).orElse("");
        // A Secret made from a file ends in a line break, which is no part of a name or a password.
        UnaryOperator<String> line = name -> key.apply(name).replaceFirst("\\r?\\n$", "");
        ChartCredentials login = new ChartCredentials(
                line.apply("username"),
                line.apply("password"),
                key.apply("ca.crt"),
                key.apply("tls.crt"),
                key.apply("tls.key"),
                key.apply(".dockerconfigjson"));
        if (login.equals(NONE) || login.username.isEmpty() != login.password.isEmpty()) {
            throw new DroverException(
                    "%s %s needs username and password, .dockerconfigjson, ca.crt, or tls.crt and tls.key"
                            .formatted(field, ref));
        }
        return login;
    }

    /**
     * Returns the PEM texts that are given, under the keys {@code ca}, {@code cert} and {@code key}. Each key gives the
     * name of a file, KEY.pem, and of a Helm flag, --KEY-file.
     */
    public Map<String, String> pems() {
        Map<String, String> pems = new TreeMap<>(Map.of("ca", ca, "cert", certificate, "key", key));
        pems.values().removeIf(String::isEmpty);
        return pems;
    }

    /**
     * Returns the files that pass these credentials to Helm, as a map from file name to text.
     *
     * @param folder the folder that the files will be written to, since the list of repositories names the PEM files
     */
    public Map<String, String> files(String repository, String folder) {
        Map<String, String> files = new HashMap<>();
        Map<String, String> entry =
                new HashMap<>(Map.of("name", ALIAS, "url", repository, "username", username, "password", password));
        pems().forEach((kind, pem) -> {
            files.put(kind + ".pem", pem);
            entry.put(kind + "File", folder + "/" + kind + ".pem");
        });
        files.put(REPOSITORIES, Json.text(Map.of("repositories", List.of(entry))));
        // The login is keyed by the registry's host: oci://host:5000/charts becomes host:5000.
        String host = repository.replaceFirst("^\\w+://([^/]*).*", "$1");
        Map<String, Object> logins = new HashMap<>(dockerLogins());
        basicLoginFor(host)
                .ifPresent(login -> loginKeys(host).forEach(name -> logins.putIfAbsent(name, Map.of("auth", login))));
        files.put(REGISTRY, Json.text(Map.of("auths", logins)));
        return files;
    }

    /** Returns the login for a registry as HTTP's basic authentication takes it: USER:PASSWORD in base64. */
    public Optional<String> basicLoginFor(String host) {
        if (!username.isEmpty()) {
            return Optional.of(basic(username, password));
        }
        return dockerLogins().entrySet().stream()
                // A key may be a URL, such as https://registry.example.com/v1/.
                .filter(entry -> loginKeys(host).contains(entry.getKey().replaceFirst("^\\w+://([^/]*).*", "$1")))
                .map(entry -> KubeObject.of(Json.object(entry.getValue())))
                // Docker leaves an empty entry for a login that a credential helper holds.
                .filter(login -> !(login.text("auth") + login.text("username") + login.text("identitytoken")).isEmpty())
                .findFirst()
                .map(login -> {
                    // Azure's registries take an identity token as the password of this user.
                    if (!login.text("identitytoken").isEmpty()) {
                        return basic("00000000-0000-0000-0000-000000000000", login.text("identitytoken"));
                    }
                    return login.text("auth").isEmpty()
                            ? basic(login.text("username"), login.text("password"))
                            : login.text("auth");
                });
    }

    private static String basic(String user, String secret) {
        return Base64.getEncoder().encodeToString((user + ":" + secret).getBytes(UTF_8));
    }

    /** Returns the keys under which a Docker config may hold a registry's login. */
    private static List<String> loginKeys(String host) {
        return DOCKER_HUB.contains(host) ? DOCKER_HUB : List.of(host);
    }

    /**
     * Returns the logins of the Docker config. Only {@code auths} is taken from it, since its other keys can name
     * credential helpers, which are programs that Helm would run.
     */
    private Map<String, Object> dockerLogins() {
        try {
            return dockerConfig.isEmpty() || !username.isEmpty()
                    ? Map.of()
                    : Json.object(Json.object(Json.parse(dockerConfig.getBytes(UTF_8), Object.class))
                            .get("auths"));
        } catch (IOException e) {
            throw new DroverException("the key .dockerconfigjson of the chart's Secret is not JSON");
        }
    }

    @Override
    public String toString() {
        return "ChartCredentials[hidden]";
    }
}
