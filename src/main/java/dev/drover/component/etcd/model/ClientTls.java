package dev.drover.component.etcd.model;

import dev.drover.component.model.KubeObject;
import java.util.List;

/** A client's certificate and key, and the CA that it trusts, in PEM. */
public record ClientTls(String certificate, String key, String ca) {
    public static final List<String> KEYS = List.of("etcd-client.crt", "etcd-client.key", "etcd-client-ca.crt");

    public static ClientTls of(KubeObject secret) {
        List<String> texts = KEYS.stream().map(secret::secretText).toList();
        return new ClientTls(texts.get(0), texts.get(1), texts.get(2));
    }

    @Override
    public String toString() {
        return "ClientTls[hidden]";
    }
}
