package dev.drover.app.settings;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.context.config.ConfigDataEnvironmentPostProcessor;
import org.springframework.core.env.MapPropertySource;
import org.springframework.core.env.StandardEnvironment;

/** Tests the files that Camel K mounts under /etc/camel. */
class CamelKMountsTest {
    @TempDir
    Path folder;

    @Test
    void propertiesConfigMapsAndSecretsAreReadInThatOrderOfPrecedence() throws IOException {
        write("conf.d/user.properties", "drover.cluster-name=prod\nfirst=property");
        write("conf.d/_secrets/tokens/chat.token", "canary\n");
        write("conf.d/_secrets/tokens/more.properties", "first=secret\nsecond=secret");
        write("conf.d/_configmaps/mine/saved-on-windows.properties", "\uFEFFcity=Malmö\r\nsecond=map\r\n");
        write("conf.d/_configmaps/mine/application.yaml", "drover: {resync: 1m}\n---\ndrover: {resync: 2m}");
        write("conf.d/_configmaps/mine/..data/city", "a second copy");
        write("conf.d/_configmaps/mine/hook.camel.yaml", "[]");
        StandardEnvironment environment =
                environment(Map.of("CAMEL_K_CONF_D", folder.resolve("conf.d").toString()));

        assertThat(Stream.of("first", "second", "chat.token", "city", "hook.camel.yaml")
                        .map(environment::getProperty))
                .containsExactly("property", "secret", "canary", "Malmö", null);
        LoadedSettings loaded = new LoadedSettings(environment);
        assertThat(loaded.settings().clusterName()).isEqualTo("prod");
        assertThat(loaded.settings().resync()).isEqualTo(Duration.ofMinutes(2));
        assertThat(loaded.routeFolders()).containsExactly(folder);
        assertThat(CamelKMounts.secretValues(environment)).containsOnly("canary", "secret");
    }

    @Test
    void anIntegrationWithNothingMountedHasNoFolder() {
        assertThat(new LoadedSettings(environment(Map.of(
                                "CAMEL_K_CONF_D",
                                folder.resolve("absent/conf.d").toString())))
                        .routeFolders())
                .isEmpty();
    }

    private static StandardEnvironment environment(Map<String, Object> variables) {
        StandardEnvironment environment = new StandardEnvironment();
        environment.getPropertySources().addFirst(new MapPropertySource("variables", variables));
        new CamelKMounts().postProcessEnvironment(environment, new SpringApplication());
        ConfigDataEnvironmentPostProcessor.applyTo(environment);
        return environment;
    }

    private void write(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        Files.writeString(folder.resolve(name), text);
    }
}
