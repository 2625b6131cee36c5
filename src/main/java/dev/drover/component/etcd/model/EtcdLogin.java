package dev.drover.component.etcd.model;

import dev.drover.component.model.DroverException;
import dev.drover.component.model.data.DataField;
import dev.drover.component.model.object.KubeObject;
import java.util.List;

/** This record holds the name and the password with which Drover logs in to an etcd that has authentication on. */
public record EtcdLogin(
        @DataField("The name of a user with the role root. The default is root.")
        String username,

        @DataField("The user's password. It is required.") String password) {
    public static final List<String> KEYS = List.of("password");

    public EtcdLogin {
        username = username.isEmpty() ? "root" : username;
        if (password.isEmpty()) {
            throw new DroverException("login needs the field password.");
        }
    }

    public static EtcdLogin of(KubeObject secret) {
        return new EtcdLogin(secret.secretText("username"), secret.secretText("password"));
    }

    @Override
    public String toString() {
        return "EtcdLogin[hidden]";
    }
}
