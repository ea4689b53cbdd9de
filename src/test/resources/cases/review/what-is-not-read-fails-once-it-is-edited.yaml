base:
  HTTPProxy.projectcontour.io n/old: {routes: [{services: [{name: blue, port: 80}]}]}
changes:
  it is left alone:
    findings: [warning NotRead old]
  it is edited:
    to: {HTTPProxy.projectcontour.io n/old: {routes: [{services: [{name: green, port: 80}]}]}}
    findings: [error NotRead old]
  it is deleted:
    to: {HTTPProxy.projectcontour.io n/old: null}
  an unknown kind names a parent:
    to: {HTTPProxy.projectcontour.io n/old: null, Tunnel.example.com n/new: {parentRefs: [{name: g}]}}
    findings: [error NotRead new]
  an unknown kind has nothing to do with requests:
    to: {HTTPProxy.projectcontour.io n/old: null, Backup.example.com n/new: {schedule: daily}}
