package dev.drover.library;

import org.apache.camel.CamelContext;
import org.apache.camel.model.Model;
import org.apache.camel.spi.ComponentResolver;
import org.apache.camel.spi.ContextServicePlugin;
import org.apache.camel.support.LifecycleStrategySupport;
import org.apache.camel.support.PluginHelper;

/**
 * Is the entry point of the library, which Camel calls when it builds a context. It only registers listeners. Nothing
 * else happens, and no connection is made, until a route uses one of Drover's schemes.
 */
public final class DroverPlugin implements ContextServicePlugin {
    private final String routesFolder;

    public DroverPlugin() {
        this("META-INF/drover/routes");
    }

    /** Takes the folder of the class path that holds the built-in routes. */
    DroverPlugin(String routesFolder) {
        this.routesFolder = routesFolder;
    }

    @Override
    public void load(CamelContext camel) {
        if (camel.getCamelContextExtension().getContextPlugin(DroverPlugin.class) != null) {
            return;
        }
        camel.getCamelContextExtension().addContextPlugin(DroverPlugin.class, this);
        LibrarySettings settings = new LibrarySettings(camel);
        ClusterServices services = new ClusterServices(camel, settings);
        LibraryComponents components =
                new LibraryComponents(camel, PluginHelper.getComponentResolver(camel), settings, services);
        camel.getCamelContextExtension().addContextPlugin(ComponentResolver.class, components);
        RoutePreparer preparer = new RoutePreparer(camel, components, new BuiltInRoutes(camel, routesFolder, settings));
        camel.addLifecycleStrategy(new LifecycleStrategySupport() {
            /** The context's model may not exist yet when Camel loads a plug-in. */
            @Override
            public void onContextInitializing(CamelContext context) {
                Model model = camel.getCamelContextExtension().getContextPlugin(Model.class);
                if (!(model.getModelReifierFactory() instanceof PreparingReifierFactory)) {
                    model.setModelReifierFactory(new PreparingReifierFactory(model.getModelReifierFactory(), preparer));
                }
            }

            @Override
            public void onContextStarted(CamelContext context) {
                services.joinElections();
            }

            @Override
            public void onContextStopping(CamelContext context) {
                services.resign();
            }

            @Override
            public void onContextStopped(CamelContext context) {
                services.close();
            }
        });
    }
}
