package dev.drover.component.helm.chart;

import dev.drover.component.model.connection.IpRange;
import java.net.URI;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hc.client5.http.auth.AuthScope;
import org.apache.hc.client5.http.auth.CredentialsProvider;
import org.apache.hc.client5.http.auth.UsernamePasswordCredentials;
import org.apache.hc.client5.http.impl.auth.BasicCredentialsProvider;

/** Chooses a proxy from the environment variables that Helm obeys: HTTPS_PROXY, HTTP_PROXY and NO_PROXY. */
record ProxySettings(Map<String, String> environment) {
    private static final String NEVER_PROXIED = "localhost,127.0.0.0/8,::1,";

    Optional<URI> proxyFor(String scheme, String host) {
        String proxy = variable(scheme + "_proxy");
        boolean direct = proxy.isEmpty()
                || Stream.of((NEVER_PROXIED + variable("no_proxy")).split(",", -1))
                        .anyMatch(
                                entry -> covers(entry.strip().toLowerCase(Locale.ROOT), host.toLowerCase(Locale.ROOT)));
        return direct ? Optional.empty() : Optional.of(URI.create(proxy.contains("://") ? proxy : "http://" + proxy));
    }

    /** Returns the user and password in a proxy's URL, for that proxy alone. */
    static CredentialsProvider loginOf(Optional<URI> proxy) {
        BasicCredentialsProvider logins = new BasicCredentialsProvider();
        proxy.filter(url -> url.getUserInfo() != null).ifPresent(url -> {
            String[] login = url.getUserInfo().split(":", 2);
            logins.setCredentials(
                    new AuthScope(url.getHost(), url.getPort()),
                    new UsernamePasswordCredentials(login[0], (login.length > 1 ? login[1] : "").toCharArray()));
        });
        return logins;
    }

    /** An entry of NO_PROXY is "*", a range of addresses, or a name that also covers the names under it. */
    private static boolean covers(String entry, String host) {
        String name = entry.replaceFirst("^\\*?\\.", "");
        return entry.equals("*")
                || ("." + host).endsWith("." + name)
                || IpRange.parseRange(entry)
                        .flatMap(range -> IpRange.parse(host).filter(range::overlaps))
                        .isPresent();
    }

    private String variable(String name) {
        return environment.getOrDefault(name.toUpperCase(Locale.ROOT), environment.getOrDefault(name, ""));
    }

    @Override
    public String toString() {
        return "ProxySettings[hidden]";
    }
}
