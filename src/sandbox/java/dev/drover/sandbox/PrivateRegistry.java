package dev.drover.sandbox;

import java.nio.file.Files;
import java.nio.file.Path;
import org.bouncycastle.crypto.generators.OpenBSDBCrypt;

/** Runs a real image registry on the loopback address of a {@link PodNode}. It serves TLS, and demands a login for everything. */
public final class PrivateRegistry {
    public static final String HOST = Loopback.HOST + ":5000";
    public static final String USER = "puller";
    public static final String PASSWORD = "PASSWORD";

    private final Path certificate;

    /** Starts the registry, and has the node's containerd trust it. */
    public PrivateRegistry(Workspace workspace, PodNode node) {
        SelfSignedCertificate tls = SelfSignedCertificate.create();
        this.certificate = workspace.write("registry/ca.crt", tls.pem());
        String passwordHash = OpenBSDBCrypt.generate("2y", PASSWORD.toCharArray(), new byte[16], /* cost= */ 4);
        Path settings = workspace.write("registry/config.yaml", """
                version: 0.1
                storage: {filesystem: {rootdirectory: /var/lib/registry}}
                http: {addr: "%s", tls: {certificate: "%s", key: "%s"}}
                auth: {htpasswd: {realm: sandbox, path: "%s"}}
                """.formatted(
                        HOST,
                        certificate,
                        workspace.write("registry/tls.key", tls.privateKeyPem()),
                        workspace.write("registry/users", USER + ":" + passwordHash)));
        Process registry = node.start("registry", Tools.registry(), "serve", settings);
        Await.untilServerReady(
                "The registry",
                registry,
                workspace.log("registry"),
                () -> Workspace.io(() -> Files.readString(workspace.log("registry")))
                        .contains("listening on"));
        Path hosts = workspace.write(
                "registry/hosts.toml", "[host.\"https://%s\"]%nca = \"%s\"%n".formatted(HOST, certificate));
        node.run("install", "-D", hosts, "/run/node/registries/" + HOST + "/hosts.toml");
    }

    /** Returns the file with the registry's certificate, for SSL_CERT_FILE. */
    public Path certificate() {
        return certificate;
    }
}
