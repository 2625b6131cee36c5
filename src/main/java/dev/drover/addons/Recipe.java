package dev.drover.addons;

import dev.drover.component.helm.model.ChartCredentials;
import dev.drover.component.helm.model.ChartFacts;
import dev.drover.component.helm.model.ChartSource;
import dev.drover.component.helm.model.ReleaseSpec;
import dev.drover.component.helm.model.Values;
import dev.drover.component.model.Found;
import dev.drover.component.model.KubeObject;
import dev.drover.component.model.ObjectRef;
import dev.drover.component.model.Problem;
import dev.drover.component.model.Secrets;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** How an enabled component's release is made: the chart, and where its values and credentials come from. */
record Recipe(ChartSource chart, Optional<ObjectRef> credentials, List<ValuesSource> sources, Values env) {
    private static final Pattern SENSITIVE_KEY = Pattern.compile("(?i)passw|secret|token|credential|key$");

    /** @throws Problem for a component that cannot be made as written */
    static Recipe of(HotplugSpec.Component component, String namespace, Values env) {
        HotplugSpec.Chart remote = component.chart();
        if ((remote == null) == component.pkgName().isEmpty()) {
            throw new Problem("helm install fail, set either pkgName or chart");
        }
        ChartSource chart = remote == null
                ? new ChartSource.Archive(component.pkgName())
                : new ChartSource.Remote(
                        remote.repository(), remote.name(), remote.version(), Boolean.TRUE.equals(remote.plainHTTP()));
        return new Recipe(
                chart,
                Optional.ofNullable(remote)
                        .map(HotplugSpec.Chart::secretRef)
                        .map(ref -> ValuesSource.secret(ref, namespace)),
                component.valuesFrom().stream()
                        .map(ref -> ValuesSource.of(ref, namespace))
                        .toList(),
                env);
    }

    List<ObjectRef> references() {
        return Stream.concat(sources.stream().map(ValuesSource::object), credentials.stream())
                .distinct()
                .toList();
    }

    /**
     * Lays the sources over each other in order, and {@code env} on top.
     *
     * @throws Problem if something that it refers to is missing or cannot be read
     */
    ReleaseSpec resolve(Found found, ChartFacts facts) {
        Values values = Values.EMPTY;
        Secrets secrets = Secrets.NONE;
        for (ValuesSource source : sources) {
            Values read = source.read(found);
            values = values.overlaidWith(read);
            secrets = source.secret() ? secrets.and(read.textsUnder(key -> true)) : secrets;
        }
        values = values.overlaidWith(env);
        ChartCredentials login = credentials.map(ref -> login(ref, found)).orElse(ChartCredentials.NONE);
        secrets = secrets.and(values.textsUnder(SENSITIVE_KEY.asPredicate())).and(Stream.of(login.password()));
        return ReleaseSpec.of(chart, facts, login, values, secrets);
    }

    /** Changes when the credentials do, without telling anything of them. */
    String credentialsVersion(Found found) {
        return credentials.flatMap(found::get).map(KubeObject::resourceVersion).orElse("");
    }

    private static ChartCredentials login(ObjectRef ref, Found found) {
        KubeObject secret =
                found.get(ref).orElseThrow(() -> new Problem("chart.secretRef %s does not exist".formatted(ref)));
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
        if (login.equals(ChartCredentials.NONE)
                || login.username().isEmpty() != login.password().isEmpty()) {
            throw new Problem(
                    "chart.secretRef %s needs username and password, .dockerconfigjson, ca.crt, or tls.crt and tls.key"
                            .formatted(ref));
        }
        return login;
    }
}
