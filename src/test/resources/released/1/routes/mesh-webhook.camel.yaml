- route:
    id: mesh-webhook
    description: Fills in what a ServiceMeshControlPlane leaves empty
    from:
      uri: cluster:admit
      parameters:
        kind: ServiceMeshControlPlane.maistra.io
        path: /mutate-smcp
      steps:
        - filter:
            id: only-watched-meshes
            description: Let meshes outside --mesh-namespace through unchanged
            method: {ref: mesh, method: isWatched}
            steps:
              - bean:
                  id: validate-mesh
                  description: Refuse an unknown API version or a field of the wrong type
                  ref: mesh
                  method: validate

              - filter:
                  id: only-staying-meshes
                  description: Let a mesh that is being deleted through unchanged
                  method: {ref: mesh, method: isStaying}
                  steps:
                    - bean:
                        id: default-version
                        description: Give a new mesh the default version, and an updated one its old version
                        ref: mesh
                        method: defaultVersion

                    - bean:
                        id: default-openshift-routes
                        description: Turn automatic OpenShift routes off for a new mesh of v2.5 or later
                        ref: mesh
                        method: defaultRoutes

                    - bean:
                        id: default-profiles
                        description: Give a mesh without a profile the default one
                        ref: mesh
                        method: defaultProfiles
