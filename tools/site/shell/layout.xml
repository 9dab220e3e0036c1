<doxygenlayout version="1.0">
  <!-- Each member appears once, in full, in the order of its header. -->
  <navindex/>
  <class>
    <detaileddescription/>
    <memberdef><variables title="Members"/></memberdef>
  </class>
  <file>
    <detaileddescription/>
    <memberdecl><classes visible="yes" title="Structs"/></memberdecl>
    <memberdef>
      <defines title="Macros"/>
      <typedefs title="Types"/>
      <enums title="Enums"/>
      <functions title="Functions"/>
      <variables title="Variables"/>
    </memberdef>
  </file>
</doxygenlayout>
