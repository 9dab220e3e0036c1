<doxygenlayout version="1.0">
  <!-- Doxygen warns of an undocumented member only if memberdecl lists it.
       The stylesheet hides those lists, but for the structs. -->
  <navindex/>
  <class>
    <detaileddescription/>
    <memberdecl><publicattributes/></memberdecl>
    <memberdef><variables title="Members"/></memberdef>
  </class>
  <file>
    <detaileddescription/>
    <memberdecl>
      <classes visible="yes" title="Structs"/>
      <defines/><typedefs/><enums/><functions/><variables/>
    </memberdecl>
    <memberdef>
      <defines title="Macros"/>
      <typedefs title="Types"/>
      <enums title="Enums"/>
      <functions title="Functions"/>
      <variables title="Variables"/>
    </memberdef>
  </file>
</doxygenlayout>
