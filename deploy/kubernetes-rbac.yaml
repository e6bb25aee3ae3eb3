# The rights of a source of type kubernetes. See docs/providers/kubernetes.md.
# The role gpuledger lists nodes, and the ResourceSlices in which DRA offers GPUs. It is all that their health needs.
# The role gpuledger-use, at the end, LISTS EVERY POD. Read what it exposes before you apply this file.
# If the worker runs in another namespace, change each line that says "default".
apiVersion: v1
kind: ServiceAccount
metadata:
  name: gpuledger
  namespace: default
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: gpuledger
rules:
  - apiGroups: [""]
    resources: [nodes]
    verbs: [list]
  - apiGroups: [resource.k8s.io]
    resources: [resourceslices]
    verbs: [list]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: gpuledger
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: gpuledger
subjects:
  - kind: ServiceAccount
    name: gpuledger
    namespace: default
---
# This role tells how many GPUs are allocated. Kubernetes has no narrower right for that: whoever has the account's token
# can read the pods of all namespaces, with their arguments, annotations and any secret that is written as a plain `env`
# value. It gives no access to Secrets, logs or exec. gpuledger keeps only the number of GPUs that are held on each node.
#
# To do without it, delete the rest of this file, or run: kubectl delete clusterrolebinding gpuledger-use
# Use is then unknown, and everything else is still recorded.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: gpuledger-use
rules:
  - apiGroups: [""]
    resources: [pods]
    verbs: [list]
  - apiGroups: [resource.k8s.io]
    resources: [resourceclaims]
    verbs: [list]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: gpuledger-use
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: gpuledger-use
subjects:
  - kind: ServiceAccount
    name: gpuledger
    namespace: default
