package dev.serai.cluster.memory;

import dev.serai.cluster.Cluster;
import dev.serai.cluster.ClusterContract;
import dev.serai.manifests.ManifestText;
import dev.serai.resource.AdmissionAnswer;

class ManifestClusterTest extends ClusterContract {
    @Override
    protected Cluster open(String crd) {
        ManifestCluster cluster = new ManifestCluster("test");
        cluster.feed(ManifestText.read(crd), request -> AdmissionAnswer.UNCHANGED);
        return cluster;
    }
}
