console.log(typeof h); { function h(){} } console.log(typeof h); if(true){ async function k(){} } console.log(typeof k)
