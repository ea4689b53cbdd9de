package dev.serai.cluster.apiserver;

import dev.serai.cluster.Cluster;
import dev.serai.cluster.ClusterContract;
import dev.serai.testing.TestCluster;
import io.vertx.core.Vertx;
import org.junit.jupiter.api.AfterAll;

class ApiServerContractIT extends ClusterContract {
    private static Vertx vertx;

    @Override
    protected Cluster open(String crd) {
        TestCluster server = TestCluster.shared();
        server.apply(crd);
        vertx = Vertx.vertx();
        return new ApiServer(Kubeconfig.load(server.kubeconfig(), null), vertx).checked();
    }

    @AfterAll
    static void closeVertx() {
        if (vertx != null) {
            vertx.close();
        }
    }
}
